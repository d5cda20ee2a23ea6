<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-artsim">
    <comment>artsim experiment</comment>
    <sub-class-of type="application/zip"/>
    <icon name="artsim"/>
    <glob pattern="*.artsim"/>
  </mime-type>
  <mime-type type="application/x-artsim-lesson">
    <comment>artsim lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="artsim"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
