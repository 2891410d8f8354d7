"""The jobs. Worker processes import these modules, so they must not import the pages or Bokeh.

The running times are rough fits to measurements, and only sort the jobs into quick and slow.
"""
