"""The live table: pages for the GM, phones and a TV, and the JSON API. It only parses and shows."""
