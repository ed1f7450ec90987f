from selectolax.lexbor import LexborHTMLParser


def html(response):
    return LexborHTMLParser(response.text)


def text(response, selector="main"):
    """What a person reads in that part of the page."""
    return " ".join(html(response).css_first(selector).text(separator=" ").split())
