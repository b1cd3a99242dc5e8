"""Playing chunks of work on threads or on Dask."""
