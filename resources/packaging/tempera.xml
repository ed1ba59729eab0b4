<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tempera-run">
    <comment>Tempera run</comment>
    <sub-class-of type="application/zip"/>
    <icon name="tempera"/>
    <glob pattern="*.tempera"/>
  </mime-type>
  <mime-type type="application/x-tempera-lesson">
    <comment>Tempera lesson</comment>
    <sub-class-of type="application/zip"/>
    <icon name="tempera"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
