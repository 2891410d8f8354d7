<?xml version="1.0" encoding="UTF-8"?>
{% import "banks/texts.html" as texts with context %}
{% macro material(content) %}<material><mattext texttype="text/html">{{ content | forceescape }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro show(name) %}<displayfeedback feedbacktype="Response" linkrefid="{{ name }}_fb"/>{% endmacro %}
{% macro feedback(name, content) %}<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(content) }}</flow_mat></itemfeedback>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{% for group in groups %}
{% set place = loop.index %}
<section ident="{{ ident }}_{{ place }}" title="{{ group[0].task.title }}">
  <selection_ordering><selection><selection_number>1</selection_number></selection></selection_ordering>
  {% for item in group %}
  {% set task, answer, choosing = item.task, item.task.answer, item.task.answer.kind == "choice" %}
  <item ident="{{ ident }}_{{ place }}_{{ item.variant }}" title="{{ task.title }} (variant {{ item.variant }})">
    <itemmetadata><qtimetadata>{{ field("question_type", "multiple_choice_question" if choosing else "numerical_question") }}{{ field("points_possible", 1) }}</qtimetadata></itemmetadata>
    <presentation>
      {{ material(texts.question(item, "%24IMS-CC-FILEBASE%24/images")) }}
      {% if choosing %}
      <response_lid ident="response1" rcardinality="Single"><render_choice>
        {% for option in answer.options %}
        <response_label ident="{{ 100 + loop.index }}">{{ material(texts.paragraph(option.label)) }}</response_label>
        {% endfor %}
      </render_choice></response_lid>
      {% else %}
      <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general") }}</respcondition>
      {% if choosing %}
      {% for option in answer.options %}
      {% if answer.judge(option.key).reply %}
      <respcondition continue="Yes"><conditionvar><varequal respident="response1">{{ 100 + loop.index }}</varequal></conditionvar>{{ show(100 + loop.index) }}</respcondition>
      {% endif %}
      {% endfor %}
      {% endif %}
      <respcondition continue="No">
        {% if choosing %}
        <conditionvar><varequal respident="response1">{% for option in answer.options %}{{ 100 + loop.index if option.key == answer.correct }}{% endfor %}</varequal></conditionvar>
        {% else %}
        {# Canvas imports every range as a right answer, so the slips are in the feedback to a wrong one. #}
        <conditionvar><vargte respident="response1">{{ "%.10g" % item.right.low }}</vargte><varlte respident="response1">{{ "%.10g" % item.right.high }}</varlte></conditionvar>
        {% endif %}
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% set advice = (texts.paragraph(task.hint) if choosing else texts.slips(item)) | trim %}
      {% if advice %}
      <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_incorrect") }}</respcondition>
      {% endif %}
    </resprocessing>
    {{ feedback("general", texts.solution(task)) }}
    {% if advice %}
    {{ feedback("general_incorrect", advice) }}
    {% endif %}
    {% for option in (answer.options if choosing else ()) %}
    {% if answer.judge(option.key).reply %}
    {{ feedback(100 + loop.index, texts.paragraph(option.reply)) }}
    {% endif %}
    {% endfor %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
