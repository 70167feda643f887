"""What a query does with which source columns, and the means to edit it and measure the difference."""
