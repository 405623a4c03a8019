"""What the end of a file's name says about it."""

EMBED_EXTENSIONS = frozenset(
    "apng avif bmp css cur eot gif ico jpeg jpg js mjs otf png svg swf ttf webp woff woff2".split()
)
FILE_EXTENSIONS = EMBED_EXTENSIONS | frozenset(
    "7z csv doc docx epub et gz mp3 mp4 odp ods odt ofd pdf ppt pptx rar rtf tar tif txt wps xls xlsx zip".split()
)
PAGE_EXTENSIONS = frozenset("action asp aspx cfm cgi do htm html jhtml json jsp jspx php shtml xhtml xml".split())
