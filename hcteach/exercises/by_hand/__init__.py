"""Problems that are worked by hand, and the mistakes that are run on them."""
