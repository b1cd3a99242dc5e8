"""League folders: reading, writing and looking through them."""
