"""Lessons that a teacher sets through a course system, as a SCORM 1.2 package."""
