"""What the server process needs besides Streamlit to hold a full room: prompt sockets, and memory that comes back."""
