<!DOCTYPE a [<!ENTITY password "x &e; y"><!ENTITY e '<b c="&#38;amp;">Priya&#60;/b>'>
<!ENTITY % p "<!-- x -->"><!ATTLIST a d CDATA "ann@example.org">]>
<a>Priya &password; Raman</a>
