"""Folders of results: the manifest, the Parquet parts, and which program wrote them."""
