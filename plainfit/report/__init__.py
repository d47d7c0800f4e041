"""A result as a report: one list of sections, and its views as text, a memo, a workbook and charts."""
