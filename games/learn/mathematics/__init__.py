"""Six things to try with the cards. They run in the browser, from static/js/mathematics."""
