"""A link to every page and view of the app."""

from support.tab import Tab

from occurrence_app.lessons import course
from occurrence_app.pages import PAGES

WORKBENCHES = [
    f"?page={name}&view={view}"
    for name in ("lab", "kepler")
    for view in Tab(f"page={name}").page.views
]
LESSON_PARTS = [
    f"?page=lessons&lesson={number}&part={part.key}"
    for number, lesson in course().items()
    for part in lesson.parts
]
_LISTED_BY_VIEW = ("lab", "kepler", "lessons", "tour")
OTHER_PAGES = [
    *(f"?page={name}" for name in PAGES if name not in _LISTED_BY_VIEW),
    *(f"?page=lessons&view={view}" for view in ("index", "glossary", "report", "challenge")),
    "?page=lessons&lesson=1&part=summary",
    "?page=teach&worksheet=3&variants=1",
    "?page=teach&view=marks",
    "?page=teach&view=package",
    *(f"?page=survey&survey=example&view={view}" for view in Tab("page=survey").page.views),
    "?page=room&view=experiment",
    *(f"?page=tour&scene={scene}&step=2" for scene in range(1, 7)),
]
EVERY_PAGE = [*WORKBENCHES, *LESSON_PARTS, *OTHER_PAGES]
