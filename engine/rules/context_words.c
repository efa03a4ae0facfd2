/* The words that stand around values, or in their place. */
#include "engine/rules/vocabulary.h"

#include <stddef.h>

const struct rf_word_list rf_context_words[] = {
    {RF_FIELD_NONE, RF_TRAIT_TAIL,
     "number numbers no nr num nbr id value val hash hashed digest encrypted enc plain "
     "plaintext raw text string str b64 base64 hex confirm confirmation again repeat new old "
     "current primary secondary alt alternate main home work office business mobile cell "
     "private personal billing shipping prod production staging dev test live line e164 "
     "formatted full of on_file "
     "de del da do di du des der van número numéro nummer numer móvil fijo privat номер 号 "
     "号码 番 番号"},
    {RF_FIELD_NONE, RF_TRAIT_NEGATOR,
     "has is use uses require requires show hide allow enable disable need needs min max num "
     "total no without forgot public pub page next continuation pagination cancellation sync "
     "sort primary foreign partition cache row shard routing idempotency dedup hash map lookup "
     "object bucket s3 group index unique composite translation i18n message msg lock hot "
     "short error status exit country currency language memory base start end load virtual "
     "physical return bind listen local pad eos bos unk mask gpio"},
    {RF_FIELD_NONE, RF_TRAIT_FILLER,
     "the a an is was are be been on at in of to as for and or it its s me my our your his her "
     "their this that here now number numbers no nr num id code new old current please via "
     "under with directly "
     "el la es son era de del al en mi su número ist lautet war die der das am unter mein "
     "meine nummer est le au du mon ma numéro il è di mio op mijn é o em meu minha jest numer "
     "nr är er den på номер серия это 是 为 為 的 号 码 于 日 期 は が 番 の 는 은 发生 产生"},
    {RF_FIELD_NONE, RF_TRAIT_COPULA,
     "is was to be reads es era ist lautet war est è é jest är er это 是 为 為 は 는 은"},
    {RF_FIELD_NONE, RF_TRAIT_POSSESSIVE,
     "my our his her their mi mein meine mon mio mia mijn meu minha moje mitt мой"},
    {RF_FIELD_NONE, RF_TRAIT_COMMON,
     "not no yes ok and or but if then else when while with without from for by in on at to of "
     "as is are was were be been has have had do does did can cannot could will would shall "
     "should must may might the a an this that these those it its you your we they he she who "
     "which what all any each every some one only also still just too very more less same "
     "other such than there here now never always already again about after before into over "
     "under up out off "
     "required optional invalid valid incorrect correct wrong missing empty blank set unset "
     "sent weak strong short long good bad safe secure insecure unsafe unknown unavailable "
     "available present absent mandatory necessary case sensitive hidden shown given known "
     "lost stolen forgotten broken written kept found expires expire expiry error errors "
     "failure fail fails success successful mismatch match matches change changes reset resets "
     "update policy policies length field fields file files prompt manager hash input entry "
     "login logout logon authentication auth check rotation strength rules recovery protection "
     "storage store database table type format mode name names id ids data value values list "
     "info interface space agent account accounts group groups profile settings config guide "
     "manual experience level context session request requests record directory code access "
     "enter provide specify see use using please least characters new old default custom "
     "current existing specific single multiple first last next create delete add remove get "
     "index search register signup signin me self page home dashboard "
     "str string int integer bool boolean bytes char text varchar object dict array void const "
     "static struct return raise pass lambda await async import class def var let function "
     "callable "
     "incorrecta incorrecto inválida obligatoria falsch ungültig erforderlich abgelaufen "
     "invalide requis obligatoire errata onjuist incorreta неверный continue break public private "
     "protected thanks thank regards best dear hi hello sincerely cheers attempt attempts detail "
     "details found option options flag argument parameter syntax e_g i_e"},
    {RF_FIELD_NONE, RF_TRAIT_PLACEHOLDER,
     "null nil none nul nullptr undefined true false yes no on off n_a na nan empty unknown "
     "unset not_set not_provided not_available not_specified missing redacted removed hidden "
     "masked filtered censored scrubbed omitted withheld sanitized placeholder example sample "
     "string dummy todo tbd tba fixme change_me change_it change_this replace_me required "
     "optional "
     "enabled disabled default auto anonymous desconocido unbekannt inconnu"},
    {RF_FIELD_NONE, RF_TRAIT_ROLE,
     "customers clients patients employees contacts people persons members applicants "
     "candidates students passengers guests recipients authors owners attendee staff child "
     "parent partner kin cust emp billing shipping profile rep friend clientes pacientes kunden"},
    {RF_FIELD_NONE, RF_TRAIT_TITLE,
     "mr mrs ms miss mx dr dra prof sir dame rev sr sra srta herr frau mme mlle sig dott dhr "
     "mevr doctor doctora don doña"},
    {RF_FIELD_NONE, RF_TRAIT_PARTICLE,
     "de del della dei di da das do dos du des la las le los el al van von der den ter ten zu "
     "af av bin bint ibn ben y e delle degli dello"},
    {RF_FIELD_NONE, RF_TRAIT_ORGANISATION,
     "inc incorporated llc llp ltd limited corp corporation company co plc gmbh ag kg sarl sas "
     "srl spa bv nv oy pty team support service services group bank university institute "
     "hospital clinic foundation project systems solutions software technologies labs "
     "industries holdings partners logistics department dept office sales billing admin "
     "administrator bot system notifications alerts security helpdesk desk maintainers "
     "developers contributors committee council association store shop server client api app "
     "platform engineering operations mailer daemon newsletter servicio unidad departamento "
     "stadtwerke sparkasse versicherung verein finanzamt banco banque société"},
    {RF_FIELD_NONE, RF_TRAIT_SYSTEM,
     "root admin administrator sysadmin superuser daemon bin sys sync games man lp mail news "
     "uucp proxy www www_data wwwrun backup list irc gnats nobody nogroup operator adm "
     "shutdown halt ftp sftp sshd ssh syslog messagebus dbus systemd polkitd avahi chrony ntp "
     "rpc named bind cron crond apt postfix dovecot exim cyrus vmail postmaster webmaster "
     "mailer_daemon noreply no_reply apache httpd http nginx caddy haproxy tomcat jetty php "
     "node postgres postgresql pgbouncer mysql mariadb mongo mongodb redis memcached rabbitmq "
     "kafka zookeeper cassandra elastic elasticsearch kibana logstash grafana prometheus "
     "nagios zabbix oracle mssql sa dbo dba hadoop hdfs yarn hive spark hbase mapred airflow "
     "docker kube kubelet kubernetes dbadmin fail2ban jenkins gitlab git github actions runner "
     "circleci travis "
     "ansible puppet chef terraform vagrant ubuntu debian centos fedora alpine ec2_user "
     "azureuser cloud_user core pi deploy deployer build builder app application web api db "
     "database dev prod staging demo guest anonymous default public shared all system "
     "local localhost network service nt_authority user username users you your yourname me "
     "name someone example foo bar linux darwin linuxbrew jovyan vscode replicator replication "
     "repl "
     "readonly reader writer monitor monitoring reporting analytics metrics migrator etl batch "
     "scheduler gdm lightdm vault consul master unknown none null login password staff "
     "wheel tmp temp"},
    {RF_FIELD_NONE, RF_TRAIT_SERVICE,
     "svc srv service serviceaccount bot robot daemon system systemd app api ci cd worker "
     "agent runner exporter controller operator scheduler manager replica readonly ro rw etl "
     "cron job deploy backup prod dependabot renovate"},
    {RF_FIELD_NONE, RF_TRAIT_AFTER_LOGIN,
     "from logged logged_in logged_out logs signed authenticated connected disconnected login "
     "logout failed locked "
     "unlocked denied by port on via password identified not does authentication"},
    {RF_FIELD_NONE, RF_TRAIT_NETWORK,
     "ip ips ipv4 addr address host hosts rhost from to at by for via client server peer "
     "remote source src dst dest destination gateway gw dns nameserver resolver ping proxy "
     "inet ban unban allow deny block blocked connect connecting ssh on is and or found"},
    {RF_FIELD_NONE, RF_TRAIT_MONTH,
     "january february march april may june july august september october november december "
     "jan feb mar apr jun jul aug sep sept oct nov dec "
     "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre "
     "ene abr ago dic januar februar märz mai juni juli oktober dezember okt dez janvier "
     "février mars avril juin juillet août septembre octobre novembre décembre gennaio "
     "febbraio aprile maggio giugno luglio settembre ottobre dicembre januari februari maart "
     "mei augustus janeiro fevereiro março maio junho julho setembro outubro novembro dezembro "
     "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października "
     "listopada grudnia maj augusti marts desember января февраля марта апреля мая июня июля "
     "августа сентября октября ноября декабря"},
    {RF_FIELD_NONE, RF_TRAIT_STREET_LAST,
     "street st avenue ave road rd boulevard blvd lane ln drive dr court ct place pl terrace "
     "way square sq close crescent cres gardens grove parkway pkwy highway hwy circle cir "
     "trail alley mews row plaza loop pike turnpike quay parade esplanade str"},
    {RF_FIELD_NONE, RF_TRAIT_STREET_FIRST,
     "calle avenida avda av paseo plaza carrer carretera ctra camino ronda travesía glorieta "
     "urbanización rue avenue boulevard bd allée impasse chemin quai place cours via viale "
     "piazza piazzale corso vicolo largo strada rua travessa praça alameda estrada ul ulica "
     "aleja улица ул проспект пр_т переулок пер бульвар шоссе набережная pza plza pasaje rambla "
     "trg náměstí plac osiedle λεωφόρος οδός"},
    {RF_FIELD_NONE, RF_TRAIT_UNIT,
     "apt apartment suite ste unit flat floor fl room rm building bldg block piso planta "
     "puerta portal esc escalera bajo izq izda izquierda dcha derecha no s_n km etage og whg "
     "appartement appt bâtiment interno scala apto andar sala lok m д дом кв корп стр г box "
     "interior"},
    {RF_FIELD_NONE, RF_TRAIT_POST_BOX,
     "p_o_box post_office_box postfach postbus apartado apartado_de_correos boîte_postale "
     "casella_postale caixa_postal postboks post_box psc cmr"},
    {RF_FIELD_NONE, RF_TRAIT_SITE,
     "linkedin facebook fb reddit youtube tiktok medium threads mastodon bsky stackoverflow orcid "
     "xing researchgate flickr weibo zhihu wa paypal about linktr keybase calendly venmo github "
     "gitlab twitter x instagram vk t twitch pinterest soundcloud behance dribbble slack discord "
     "discordapp office"},
    {RF_FIELD_NONE, RF_TRAIT_HOME,
     "home homes home_dirs users documents_and_settings mail crontabs media scratch user u profile "
     "profiles people members files pytest_of hsperfdata"},
    {RF_FIELD_NONE, RF_TRAIT_STREET_VAGUE,
     "yard walk hill hills park green pass rise view ridge run path point heights crossing creek "
     "cove bend trace wharf gate end vale chase meadow meadows field fields estate broadway "
     "freeway expressway route landing hollow glen manor valley springs village harbor harbour bay "
     "commons circus approach croft bank side mall center centre"},
    {RF_FIELD_NONE, RF_TRAIT_SECTION,
     "about actions activate active activity address addresses admins allowed analytics archive "
     "assets audit authorize autocomplete avatar avatars balance banned batch billing blocked bulk "
     "cache callback cart children columns comments confirm contacts controllers count create "
     "deactivate definitions deleted description destroy devices disable docs domain download edit "
     "edges emails enable endpoint events exclude exists export favorites feed filter filters find "
     "followers following foreign forgot forms friends handlers health help history image images "
     "import inactive inbox include indexes invitations invite invites items keys label labels "
     "limit links locked logs lookup max menu merge messages meta metadata methods migrations min "
     "model models nodes notifications offline offset online orders overview pages pagination "
     "params password passwords path pending permissions photo photos picture posts preferences "
     "prefix privacy profiles properties query quota recent recover refresh registration "
     "registrations relations repos reports resend resource resources results roles routes rows "
     "schema security serializers services sessions show source stats status subscriptions suggest "
     "summary teams templates tests timeout title token tokens unlock upload url urls utils "
     "validate verify view views wallet whoami wishlist"},
    {RF_FIELD_NONE, RF_TRAIT_HONORIFIC, "さん さま 様 くん ちゃん"},
    {RF_FIELD_NONE, RF_TRAIT_AT, "at arroba arobase chiocciola"},
    {RF_FIELD_NONE, RF_TRAIT_BESIDE_LOGIN,
     "uid tty pwd cmd pts to_group to_shadow_group from_group imap pop3 lda lmtp sudo su pkexec "
     "crontab pam role cn acct auid user_id hier logged_in logged_out auth authenticate "
     "authenticating pass login user setuser"},
    {RF_FIELD_NONE, RF_TRAIT_CONSOLE, "for by"},
    {RF_FIELD_NONE, RF_TRAIT_TAG,
     "here channel everyone team param params return returns throws brief see since deprecated "
     "note code endcode link ref file author version type todo override property static_method "
     "class_method abstract_method data_class media import charset keyframes font_face timestamp "
     "echo reboot daily hourly weekly monthly latest"},
    {RF_FIELD_NONE, 0, NULL},
};
