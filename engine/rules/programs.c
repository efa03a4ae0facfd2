/* Programs that take credentials under a short flag or by position. Long flags such as --password
 * are keys like any other, and need no entry. */
#include "engine/rules/vocabulary.h"

#include <stddef.h>

const struct rf_program rf_programs[] = {
    {"mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb_dump", "-p", "-u",
     "", RF_PROGRAM_GLUED},
    {"7z 7za 7zz rar unrar", "-p -hp", "", "", RF_PROGRAM_GLUED},
    {"psql pg_dump pg_dumpall pg_restore pg_basebackup createdb", "", "-U", "", RF_PROGRAM_PLAIN},
    {"mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh docker_login podman_login "
     "registry_login az_login oc_login cf_login twine_upload iscsiadm",
     "-p", "-u", "", RF_PROGRAM_PLAIN},
    {"sqlcmd bcp osql isql ipmitool", "-P", "-U", "", RF_PROGRAM_PLAIN},
    {"mosquitto_pub mosquitto_sub zip unzip", "-P", "-u", "", RF_PROGRAM_PLAIN},
    {"redis_cli valkey_cli", "-a --pass AUTH", "", "", RF_PROGRAM_PLAIN},
    {"machine", "password", "login", "", RF_PROGRAM_PLAIN}, /* .netrc */
    {"sqlplus expdp impdp", "", "", "b", RF_PROGRAM_PLAIN},
    {"gh_secret_set", "-b --body", "", "", RF_PROGRAM_PLAIN},
    {"security_add_generic_password security_add_internet_password", "-w", "-a", "",
     RF_PROGRAM_PLAIN},
    {"net_use", "", "/user:", "--s", RF_PROGRAM_PLAIN},
    {"set_password_for", "=", "", "", RF_PROGRAM_PLAIN},
    {"schtasks", "/rp /RP", "/ru /RU", "", RF_PROGRAM_SPACED},
    {"psexec", "-p", "-u", "", RF_PROGRAM_SPACED},
    {"ansible ansible_playbook", "", "-u", "", RF_PROGRAM_PLAIN},
    {"gpasswd", "", "-a -d", "", RF_PROGRAM_PLAIN},
    {"mc_alias_set", "", "", "--ls", RF_PROGRAM_PLAIN},
    {"sentinel_auth_pass", "", "", "-s", RF_PROGRAM_PLAIN},
    {"stats_auth", "", "", "u", RF_PROGRAM_PLAIN},
    {"require_pass master_auth ro_community rw_community crypto_isakmp_key", "", "", "s",
     RF_PROGRAM_PLAIN},
    {"create_user", "MD5 SHA-256 SHA-512 SHA DES AES", "", "", RF_PROGRAM_SPACED}, /* snmpd.conf */
    {"sshpass", "-p", "", "", RF_PROGRAM_PLAIN},
    {"curl", "-b", "-u -U", "", RF_PROGRAM_PLAIN},
    {"lftp", "", "-u", "", RF_PROGRAM_REMOTE},
    {"http https", "", "-a", "", RF_PROGRAM_PLAIN},
    {"smbclient rpcclient smbget", "", "-U", "", RF_PROGRAM_PLAIN},
    {"ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", "-w", "", "",
     RF_PROGRAM_PLAIN},
    {"snmpwalk snmpget snmpset snmpbulkwalk", "-c -A -X", "-u", "", RF_PROGRAM_PLAIN},
    {"openssl", "-k -K", "", "", RF_PROGRAM_SPACED},
    {"ssh_keygen", "-N -P", "", "", RF_PROGRAM_PLAIN},
    {"ssh scp sftp rsync mosh ssh_copy_id", "", "-l", "", RF_PROGRAM_REMOTE},
    {"plink pscp putty", "-pw", "-l", "", RF_PROGRAM_REMOTE},
    {"xfreerdp rdesktop", "-p /p:", "-u /u:", "", RF_PROGRAM_PLAIN},
    {"sudo crontab runuser", "", "-u", "", RF_PROGRAM_PLAIN},
    {"useradd usermod", "-p", "", "l", RF_PROGRAM_PLAIN},
    {"adduser userdel deluser su chown chage passwd smbpasswd", "", "", "l", RF_PROGRAM_PLAIN},
    {"htpasswd mosquitto_passwd", "", "", "-ls", RF_PROGRAM_PLAIN},
    {"rabbitmqctl_add_user rabbitmqctl_change_password net_user", "", "", "ls", RF_PROGRAM_PLAIN},
    {"echo printf", "", "", "", RF_PROGRAM_PIPED},
    {"wpa_passphrase", "", "", "-s", RF_PROGRAM_PLAIN},
    {"snmp_server_community vault_login openssl_passwd mkpasswd convert_to_secure_string", "", "",
     "s", RF_PROGRAM_PLAIN},
    {"login auth authenticate authentication credential credentials get_connection sign_in basic "
     "jwt_sign",
     "", "", "", RF_PROGRAM_CALL},
    {"pdo mysqli mysqli_connect mysql_connect", "", "", "-ls", RF_PROGRAM_CALL},
    {NULL, NULL, NULL, NULL, RF_PROGRAM_PLAIN},
};
