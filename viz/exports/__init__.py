"""A run as files to take away. No Streamlit here."""
