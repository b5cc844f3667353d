"""Views: each result laid out once, as paragraphs and tables, for the terminal and the report."""
