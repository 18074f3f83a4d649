<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-drover-study">
    <comment>Drover study</comment>
    <sub-class-of type="text/plain"/>
    <icon name="drover"/>
    <glob pattern="*.drover"/>
  </mime-type>
</mime-info>
