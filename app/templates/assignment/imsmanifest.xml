<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ identifier }}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{{ title }}</title>
      <item identifier="assignment" identifierref="app" isvisible="true">
        <title>{{ title }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="app" type="webcontent" adlcp:scormtype="sco" href="index.html">
      {% for name in files %}
      <file href="{{ name }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
