// In a notebook, Panel 1.9 and jupyter_bokeh send each of Python's changes back to it, where a late one
// undoes a newer one. Our components report only through messages, so their changes need not be heard.
(function stopEchoes(tries) {
  if (!window.Bokeh?.require) return tries && setTimeout(stopEchoes, 5, tries - 1);
  const { prototype } = window.Bokeh.require("document").Document;
  const announce = prototype._trigger_on_change;
  const isOurs = ({ attr, model }) => attr && (model.properties.look || model.properties.whole_window);
  prototype._trigger_on_change = function (event) {
    if (!(event.events ?? [event]).every(isOurs)) announce.call(this, event);
  };
})(10_000);
