Å<!DOCTYPE r [<!ENTITY who "Priya Raman">]>
<r><!-- by Priya Raman -->
 <user email="ann&#64;example.org" name="Zo&#235; Quux"><password><![CDATA[a<b]]></password></user>
 <add key="password" value="sesame"/><property><name>db.password</name><value>open</value></property>
</r>
