"""What is machine learning?"""
