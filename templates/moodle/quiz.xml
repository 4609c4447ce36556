{% macro field(tag, content) %}
    <{{ tag }} format="html">
      <text>{{ content.html | forceescape }}</text>
{% for name, data in content.files.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>
{% endfor %}
    </{{ tag }}>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/{{ category }}</text></category>
  </question>
{% for question in questions %}
  <question type="cloze">
    <name><text>{{ question.name }}</text></name>
{{ field("questiontext", question.text) }}
{{ field("generalfeedback", question.feedback) }}
  </question>
{% endfor %}
</quiz>
