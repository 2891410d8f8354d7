<?xml version="1.0" encoding="UTF-8"?>
{% import "banks/texts.html" as texts with context %}
{% macro html(tag, content) %}<{{ tag }} format="html"><text>{{ content | forceescape }}</text></{{ tag }}>{% endmacro %}
{% macro numerical(fraction, value, tolerance, reply="") %}
<answer fraction="{{ fraction }}"><text>{{ value if value is string else "%.10g" % value }}</text><tolerance>{{ "%.10g" % tolerance }}</tolerance>{{ html("feedback", texts.paragraph(reply)) }}</answer>
{%- endmacro %}
{# A slash would start a subcategory. #}
{% macro category(name) %}{{ name | replace("/", "∕") }}{% endmacro %}
<quiz>
{% for group in groups %}
  {% set place = loop.index %}
  <question type="category">
    <category><text>$course$/top/Occurrence Lab/{{ category(title) }}/{{ place }}. {{ category(group[0].task.title) }}</text></category>
  </question>
  {% for item in group %}
  {% set task, answer = item.task, item.task.answer %}
  <question type="{{ 'multichoice' if answer.kind == 'choice' else 'numerical' }}">
    <name><text>{{ task.title }} (variant {{ item.variant }})</text></name>
    <questiontext format="html">
      <text>{{ texts.question(item, "@@PLUGINFILE@@") | forceescape }}</text>
      {% for picture in item.pictures %}
      <file name="{{ picture.name }}" path="/" encoding="base64">{{ picture.base64 }}</file>
      {% endfor %}
    </questiontext>
    {{ html("generalfeedback", texts.solution(task)) }}
    <defaultgrade>1</defaultgrade>
    {% if answer.kind == "choice" %}
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answernumbering>abc</answernumbering>
    {% for option in answer.options %}
    <answer fraction="{{ 100 if option.key == answer.correct else 0 }}" format="html"><text>{{ inline(option.label) | forceescape }}</text>{{ html("feedback", texts.paragraph(answer.judge(option.key).reply)) }}</answer>
    {% endfor %}
    {% else %}
    {# Moodle takes the first answer that matches, and shows the first as the right one. Its tolerances are symmetric. #}
    {% set right = item.right %}
    {{ numerical(100, right.shown, 0) }}
    {{ numerical(100, (right.low + right.high) / 2, (right.high - right.low) / 2) }}
    {% for slip in item.slips %}
    {{ numerical(0, slip.value, slip.high - slip.value, slip.reply) }}
    {% endfor %}
    {{ numerical(0, "*", 0, task.hint) }}
    {% endif %}
    {% if task.hint %}
    {{ html("hint", texts.paragraph(task.hint)) }}
    {% endif %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
