from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.words import TITLES
from games.learn.mathematics.activities import ACTIVITIES, DECK, LARGEST_COLLECTION

# For each feature, three cards that differ only there, in the order of their digits.
EXAMPLES = (
    ("0000", "1000", "2000"),
    ("0000", "0100", "0200"),
    ("0000", "0010", "0020"),
    ("0000", "0001", "0002"),
)


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/mathematics/overview.html", {"activities": ACTIVITIES})


@require_safe
def activity(request: HttpRequest, slug: str) -> HttpResponse:
    slugs = [each.slug for each in ACTIVITIES]
    if slug not in slugs:
        raise Http404
    current, *later = ACTIVITIES[slugs.index(slug) :]
    context = {
        "activity": current,
        "following": later[0] if later else None,
        "script": f"js/mathematics/{slug}.js",
        "deck": DECK,
        "features": list(zip(TITLES, EXAMPLES, strict=False)),
        "largest": LARGEST_COLLECTION,
    }
    return render(request, f"learn/mathematics/{slug.replace('-', '_')}.html", context)
