"""The app as plain files, with Python in the visitor's browser.

`build` runs on the teacher's computer, `rehearsal` in Pyodide under Node during the build, and
`worker` in Pyodide in the browser. The scripts in `page` start it there.
"""
