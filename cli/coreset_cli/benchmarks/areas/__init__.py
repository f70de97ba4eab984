"""One module per area of the product. Importing one builds no data and loads no peer."""
