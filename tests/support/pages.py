"""A link to every page and view of the app."""

from support.tab import Tab

from occurrence_app.lessons import course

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
OTHER_PAGES = [
    *(f"?page=lessons&view={view}" for view in ("index", "glossary", "report", "challenge")),
    "?page=lessons&lesson=1&part=summary",
    "?page=teach",
    "?page=teach&worksheet=3&variants=1",
    "?page=teach&view=marks",
    "?page=teach&view=package",
    "?page=sources",
    "?page=survey",
    *(f"?page=survey&survey=example&view={view}" for view in Tab("page=survey").page.views),
    "?page=room",
    "?page=room&view=experiment",
    *(f"?page=tour&scene={scene}&step=2" for scene in range(1, 7)),
]
EVERY_PAGE = [*WORKBENCHES, *LESSON_PARTS, *OTHER_PAGES]
