/* The words that announce a value. English comes first in each list, then other languages. */
#include "engine/rules/vocabulary.h"

#include <stddef.h>

const struct rf_word_list rf_key_words[] = {
    {RF_FIELD_PASSWORD, 0,
     "password passwords passwd pass_word pass_phrase pass_code passw pswd psw client_secret "
     "app_secret api_secret consumer_secret shared_secret secret_key secret_access_key "
     "secret_key_base jwt_secret signing_secret webhook_secret session_secret pre_shared_key "
     "psk wifi_key wpa_key network_key db_pass smtp_pass mail_pass user_pass admin_pass "
     "root_pass auth_pass ssh_pass ftp_pass redis_pass mysql_pwd db_pwd bind_pw root_pw "
     "require_pass master_auth store_pass key_pass identified_by security_answer secret_answer "
     "secret_word recovery_phrase seed_phrase community_string isakmp_key key_string key_material "
     "wifi_pass "
     "tacacs_server_key radius_server_key "
     "insecure_password "
     "contraseña contrasenya clave_de_acceso passwort kennwort zugangspasswort mot_de_passe "
     "mdp parola_d_ordine wachtwoord senha palavra_passe hasło lösenord adgangskode kodeord "
     "passord salasana heslo lozinka jelszó şifre пароль пароля паролем 密码 密碼 口令 "
     "パスワード 비밀번호 كلمة_المرور كلمة_السر kata_sandi kata_laluan mật_khẩu şifrem şifreniz "
     "κωδικός_πρόσβασης סיסמה पासवर्ड รหัสผ่าน"},
    {RF_FIELD_PASSWORD, RF_TRAIT_WEAK, "pass pwd pw clave parola"},
    {RF_FIELD_TOKEN, 0,
     "token secret secrets credential credentials creds api_key api_keys api_token access_key "
     "access_key_id access_token refresh_token id_token auth_token auth_key private_key "
     "priv_key private_token bearer bearer_token jwt signing_key encryption_key decryption_key "
     "master_key license_key licence_key product_key activation_key account_key shared_key "
     "shared_access_key shared_access_signature subscription_key app_key application_key "
     "client_key client_key_data consumer_key service_key server_key deploy_key "
     "host_key_secret session_key session_token security_token hmac_key aes_key storage_key "
     "write_key admin_key recovery_key recovery_code recovery_codes backup_code backup_codes "
     "totp_secret otp_secret code_verifier authorization_code auth_code client_assertion "
     "saml_response docker_config_json amz_signature goog_signature hub_signature nt_hash "
     "ntlm_hash pepper salt wep_key private_key_id secret_id unseal_key validation_key "
     "sonar_login erlang_cookie "
     "secreto clave_api clave_secreta geheimnis api_schlüssel jeton clé_api clé_secrète "
     "segreto chiave_api geheim segredo chave_api klucz_api токен секрет ключ_api 令牌 密钥 "
     "秘钥 トークン 秘密鍵"},
    {RF_FIELD_KEY, RF_TRAIT_WEAK,
     "key auth sig signature session session_id sess_id sid jsessionid phpsessid csrf xsrf "
     "code app_id mnemonic seed sk pat "
     "schlüssel clé chiave sleutel chave klucz nyckel ключ"},
    {RF_FIELD_AUTHORIZATION, 0, "authorization authorisation"},
    {RF_FIELD_COOKIE, 0, "cookie cookies set_cookie"},
    {RF_FIELD_PIN, 0,
     "safe_combination lock_combination pin_code pin_number cvv cvc cvn security_code card_code "
     "card_verification_value "
     "verification_code confirmation_code access_code door_code gate_code alarm_code "
     "login_code sms_code reset_code otp totp one_time_code 2fa_code mfa_code two_factor_code "
     "código_de_seguridad código_de_verificación geheimzahl prüfnummer sicherheitscode "
     "bestätigungscode code_secret code_confidentiel cryptogramme code_de_vérification "
     "codice_di_sicurezza "
     "pinkod пин_код код_подтверждения 验证码 暗証番号 認証コード"},
    {RF_FIELD_PIN, RF_TRAIT_WEAK, "pin puk"},
    {RF_FIELD_NAME, 0, "name names nombre nom nome naam nazwa namn navn nimi nama 名称 名前 n"},
    {RF_FIELD_PERSON, 0,
     "first_name last_name full_name given_name given_names family_name middle_name sur_name "
     "fore_name fore_names maiden_name birth_name legal_name real_name preferred_name "
     "christian_name f_name l_name name_first name_last name_given name_family name_full "
     "name_on_card card_holder card_holder_name account_holder next_of_kin emergency_contact "
     "contact_person "
     "apellido apellidos nombre_completo nombre_y_apellidos primer_nombre vorname nachname "
     "familienname geburtsname vollständiger_name kontoinhaber karteninhaber ansprechpartner "
     "prénom prénoms nom_de_famille nom_complet nom_de_naissance cognome nome_completo "
     "nome_e_cognome voornaam achternaam volledige_naam sobrenome apelido primeiro_nome imię "
     "nazwisko imię_i_nazwisko förnamn efternamn fornavn efternavn etternavn etunimi sukunimi "
     "příjmení jméno prezime фамилия имя отчество фио 姓名 名字 联系人 收件人 氏名 お名前 이름 "
     "성명 adı_soyadı ad_soyad soyadı nama_lengkap họ_tên họ_và_tên prenume vezetéknév "
     "keresztnév прізвище піб όνομα επώνυμο ονοματεπώνυμο الاسم שם_מלא नाम"},
    {RF_FIELD_PARTY, RF_TRAIT_ROLE,
     "customer client patient employee contact person member applicant candidate student "
     "passenger guest tenant buyer seller payer payee beneficiary recipient sender holder "
     "subscriber insured claimant driver doctor physician nurse manager supervisor spouse "
     "mother father guardian witness signer signatory attendee participant caller visitor "
     "traveller traveler teacher donor borrower attn "
     "cliente paciente empleado médico titular remitente destinatario kunde kundin patientin "
     "mitarbeiter empfänger absender arzt destinataire expéditeur médecin paziente dipendente "
     "klant ontvanger klient pacjent kund клиент пациент сотрудник получатель 客户 患者 担当者"},
    {RF_FIELD_PARTY, 0,
     "fn signed_off_by co_authored_by acked_by tested_by suggested_by "
     "signed_by prepared_by bill_to ship_to sold_to attendees participants remitido_por "
     "responsable_clínico"},
    {RF_FIELD_ACTOR, RF_TRAIT_ROLE,
     "author owner assignee reporter reviewer approver requester requestor committer "
     "maintainer creator actor submitter uploader "
     "autor auteur autore автор"},
    {RF_FIELD_ACTOR, 0,
     "display_name nick_name created_by updated_by modified_by changed_by deleted_by approved_by "
     "reviewed_by "
     "requested_by reported_by submitted_by opened_by closed_by edited_by uploaded_by "
     "triggered_by performed_by assigned_to admins approvers assignees maintainers reviewers"},
    {RF_FIELD_LOGIN, 0,
     "user_name user_names user_nm usr_nm usr_name login_name logon_name log_name login_id "
     "screen_name sam_account_name user_principal_name principal_name ugi remote_user r_user "
     "auth_user sasl_username authenticated_sender "
     "target_user preferred_username allow_users deny_users valid_users admin_users gamer_tag "
     "twitter_handle github_handle slack_handle "
     "nombre_de_usuario benutzername anmeldename nom_d_utilisateur identifiant nome_utente "
     "gebruikersnaam nome_de_usuário nazwa_użytkownika användarnamn brugernavn brukernavn "
     "käyttäjätunnus логин имя_пользователя 用户名 ユーザー名 ユーザ名 kullanıcı_adı "
     "nama_pengguna tên_đăng_nhập uživatelské_jméno felhasználónév 아이디"},
    {RF_FIELD_LOGIN, RF_TRAIT_WEAK | RF_TRAIT_ROLE,
     "user usuario benutzer utilisateur utente gebruiker utilizador użytkownik användare "
     "bruger bruker пользователь 用户 ユーザー users"},
    {RF_FIELD_LOGIN, RF_TRAIT_WEAK,
     "login usr uname nick twitter instagram telegram skype discord github tiktok wechat 微信"},
    {RF_FIELD_USER_ID, RF_TRAIT_WEAK, "user_id uid handle principal account_name"},
    {RF_FIELD_LOGIN_MESSAGE, 0,
     "invalid_user illegal_user unknown_user authenticating_user disconnected_from_user "
     "for_user by_user as_user new_user delete_user password_for publickey_for "
     "keyboard_interactive_pam_for pam_for gssapi_with_mic_for failed_none_for failure_for "
     "failures_for failed_for login_for login_by login_from_user password_changed_for "
     "logged_in_as signed_in_as authenticated_as login_as su_for of_user alter_user create_user "
     "drop_user alter_role create_role authentication_for attempt_for no_such_user login_ok "
     "login_incorrect user_slice_of password_expiry_for reset_requested_for"},

    {RF_FIELD_EMAIL, 0,
     "e_mail e_mails e_mail_address mail_address "
     "correo correo_electrónico e_mail_adresse courriel adresse_e_mail adresse_mail "
     "indirizzo_e_mail e_mailadres adres_e_mail e_post почта 邮箱 メールアドレス"},
    {RF_FIELD_PAGE, 0,
     "profile_url profile_link profile_page personal_website personal_site personal_page "
     "personal_blog personal_url my_website my_web_site my_site my_blog my_homepage my_page "
     "my_profile my_portfolio his_website her_website his_blog her_blog linkedin"},
    {RF_FIELD_PAGE, RF_TRAIT_WEAK, "web_site blog portfolio sitio_web webseite site_web sito_web"},
    {RF_FIELD_ADDRESS, 0,
     "street street_address street_name address_line addr_line home_address postal_address "
     "mailing_address billing_address shipping_address delivery_address residential_address "
     "residence house_number address_number lives_at live_at living_at resides_at residing_at "
     "domicilio calle anschrift straße strasse hausnummer wohnanschrift lieferadresse "
     "rechnungsadresse adresse_postale residenza straat huisnummer woonadres morada logradouro "
     "ulica adres_zamieszkania gatuadress улица 住址 家庭地址 收货地址 住所 주소 alamat địa_chỉ "
     "bydliště lakcím адреса διεύθυνση כתובת"},
    {RF_FIELD_ADDRESS, RF_TRAIT_WEAK,
     "address addresses addr adr dirección adresse indirizzo adres endereço adress osoite "
     "адрес 地址 located_at moved_to deliver_to delivered_to shipped_to corner_of wohne_in "
     "wohnt_in vive_en vivo_en habite_au"},
    {RF_FIELD_LOCALITY, 0,
     "city town suburb district county locality line apt apartment unit flat ciudad stadt ort "
     "ville città"},
    {RF_FIELD_POSTCODE, 0,
     "zip_code zip_cd post_code postal_code eircode código_postal postleitzahl plz code_postal "
     "codice_postale kod_pocztowy postnummer postnr cep почтовый_индекс 邮编 郵便番号 〒"},
    {RF_FIELD_POSTCODE, RF_TRAIT_WEAK, "zip"},
    {RF_FIELD_PHONE, 0,
     "phone phones tele_phone tel cell_phone mobile_phone mobile_number mobile_no cell_number "
     "contact_number contact_no fax telefax landline msisdn whatsapp caller_id call_back_number "
     "call_me call_us call_him call_her text_me ring_me reach_me reach_him reach_her "
     "reach_us reached_at reached_on my_number his_number her_number "
     "teléfono teléfonos tlf tfno telf móvil celular llámame telefon telefonnummer rufnummer "
     "handynummer mobilnummer mobiltelefon festnetz téléphone appelez_moi telefono cellulare "
     "telefoon telefoonnummer mobiel telefone telemóvel telefonu komórka puhelin puhelinnumero "
     "телефон телефона телефону тел моб 电话 電話 手机 手機 联系方式 携帯 전화 pager rückruf "
     "durchwahl erreichbar joignable هاتف الهاتف جوال الجوال موبايل تلفن טלפון फोन मोबाइल no_hp "
     "nomor_hp telepon điện_thoại sđt cep_telefonu telefonszám τηλέφωνο κινητό 연락처 휴대폰 "
     "call_from"},
    {RF_FIELD_PHONE, RF_TRAIT_WEAK,
     "mobile mob cell ph call called calling dial text sms hotline handy mobil portable call_back"},
    {RF_FIELD_CARD, 0,
     "card_number card_numbers card_no card_num credit_card debit_card payment_card bank_card "
     "cc_number "
     "cc_num cc_no "
     "tarjeta número_de_tarjeta kreditkarte kartennummer kreditkartennummer carte_bancaire "
     "numéro_de_carte carta_di_credito kaartnummer cartão numer_karty kortnummer номер_карты "
     "卡号 信用卡 银行卡 カード番号"},
    {RF_FIELD_CARD, RF_TRAIT_WEAK,
     "card cards cc ccn visa mastercard amex karte carte carta karta карта"},
    {RF_FIELD_ACCOUNT, 0,
     "account_number account_numbers account_no account_num account_nr acct_number acct_no "
     "acct_num acc_no "
     "acc_number bank_account bank_acct checking_account savings_account current_account iban "
     "bban routing_number routing_no routing_transit_number aba_number sort_code bsb clabe "
     "transit_number customer_number customer_no customer_account client_number member_number "
     "member_no membership_number membership_no membership_id loyalty_number loyalty_id "
     "loyalty_card frequent_flyer policy_number policy_no subscriber_number employee_number "
     "payroll_number loan_number wallet_address "
     "número_de_cuenta cuenta_bancaria número_de_cliente kontonummer girokonto sparkonto "
     "konto_nr kundennummer kunden_nr kd_nr vertrags_nr mitglieds_nr personal_nr no_client "
     "no_de_client no_de_compte no_de_contrat no_de_cuenta no_de_cliente bankleitzahl blz "
     "mitgliedsnummer bankverbindung numéro_de_compte numéro_client "
     "numéro_de_client rib numero_di_conto conto_corrente codice_cliente rekeningnummer "
     "klantnummer klant_nr número_da_conta conta_corrente numer_konta numer_rachunku nr_konta "
     "kundnummer kundenummer bankgiro tilinumero номер_счета номер_счёта расчетный_счет "
     "лицевой_счет 账号 帐号 账户 口座番号 계좌번호 رقم_الحساب contract_number contract_no "
     "vertragsnummer vertragskonto numéro_de_contrat allocataire numéro_d_adhérent "
     "número_de_contrato número_de_póliza número_de_socio numero_di_polizza polisnummer "
     "personalnummer hesap_no nomor_rekening số_tài_khoản číslo_účtu számlaszám"},
    {RF_FIELD_ACCOUNT, RF_TRAIT_SPACED,
     "customer_id account_id member_id subscriber_id employee_id"},
    {RF_FIELD_ACCOUNT, RF_TRAIT_WEAK,
     "account acct acc a_c routing aba checking savings cuenta konto compte conto rekening "
     "conta счет счёт"},
    {RF_FIELD_GOV_ID, 0,
     "ssn soc_sec ss_no ss_number natl_id nat_id social_security social_insurance "
     "national_insurance national_id "
     "national_identity "
     "national_number ni_number ni_no nino tax_id tax_number tax_no tax_file_number "
     "tax_identification_number taxpayer_id tax_reference itin passport driver_license "
     "drivers_license driver_s_license driver_licence drivers_licence driver_s_licence "
     "driving_licence driving_license license_number licence_number license_no licence_no "
     "dl_number dl_no id_card identity_card identity_number id_number gov_id government_id "
     "state_id voter_id personal_number personal_id residence_permit green_card alien_number "
     "nhs nhs_number medicare medicaid health_card health_number health_insurance "
     "insurance_number insurance_id medical_record mrn chart_number chart_no patient_number "
     "hospital_number aadhaar "
     "aadhar pan_card pan_number pan_no nric hkid ppsn pps_number ohip emirates_id "
     "dni nif pasaporte seguridad_social nass nuss nhc número_de_afiliación no_de_afiliación "
     "número_de_historia no_de_historia tarjeta_sanitaria cipa curp cuit cuil cédula "
     "documento_de_identidad reisepass reisepassnummer passnummer personalausweis "
     "ausweisnummer personalausweisnummer steuer_id steuernummer steueridentifikationsnummer "
     "steuerliche_identifikationsnummer sozialversicherungsnummer rentenversicherungsnummer "
     "versichertennummer versicherten_nr versicherungsnummer versicherungs_nr steuer_nr "
     "ausweis_nr krankenversichertennummer sv_nummer führerschein führerscheinnummer "
     "ahv passeport sécurité_sociale sécu numéro_fiscal permis_de_conduire carte_d_identité "
     "carte_vitale codice_fiscale passaporto carta_d_identità tessera_sanitaria bsn "
     "burgerservicenummer paspoort paspoortnummer rijbewijs rijksregisternummer cpf cnh "
     "passaporte cartão_de_cidadão pesel paszport paszportu dowód_osobisty dowodu_osobistego "
     "personnummer fødselsnummer cpr henkilötunnus hetu kennitala rodné_číslo oib jmbg cnp "
     "kimlik tckn паспорт паспорта снилс инн полис 身份证 身分證 护照 社保号 マイナンバー "
     "個人番号 旅券番号 パスポート 免許証 주민등록번호 patient_no hospital_no hosp_no رقم_الهوية "
     "الرقم_القومي nomor_ktp no_ktp cccd cmnd αφμ αμκα іпн рнокпп егн תעודת_זהות आधार"},
    {RF_FIELD_GOV_ID, RF_TRAIT_SPACED, "patient_id"},
    {RF_FIELD_GOV_ID, RF_TRAIT_WEAK,
     "ss sin tin ein utr tfn ird dl ni pan nie nip nir insee rut rg nik nin nss idnr mbi licence "
     "license "
     "social patente"},
    {RF_FIELD_BIRTH, 0,
     "date_of_birth dates_of_birth birth_dates birth_date birth_day d_o_b b_day b_date born "
     "birth_dt brth_dt birth_year year_of_birth birth_month dob_year dob_month dob_day "
     "date_birth "
     "fecha_de_nacimiento fecha_nacimiento fecha_nac f_nac nacimiento nacido nacida nació nací "
     "geburtsdatum geburtstag geboren geb geb_datum geb_dat date_de_naissance date_naissance "
     "naissance né_le "
     "née_le data_di_nascita data_nascita nato_il nata_il nato_a nata_a geboortedatum "
     "data_de_nascimento data_nascimento nascimento nascido nascida data_urodzenia urodzony "
     "urodzona födelsedatum född fødselsdato født syntymäaika datum_narození дата_рождения "
     "родился родилась день_рождения 出生 生日 生于 生年月日 誕生日 생년월일 تاريخ_الميلاد "
     "doğum_tarihi tanggal_lahir tgl_lahir tarikh_lahir ngày_sinh data_nașterii születési_dátum "
     "születési_idő datum_rođenja dátum_narodenia дата_народження ημερομηνία_γέννησης תאריך_לידה "
     "जन्म_तिथि"},
    {RF_FIELD_BIRTH, RF_TRAIT_WEAK, "birth ur"},
    {RF_FIELD_MAC, 0, "mac mac_address mac_addr hw_addr hw_address hardware_address ether bssid"},
    {RF_FIELD_SERIAL, 0,
     "order orders ticket build invoice tracking shipment parcel consignment awb serial s_n "
     "sku isbn issn ean upc gtin imei iccid barcode part model batch lot job run case issue "
     "incident reference ref receipt transaction txn trace span seq sequence offset size bytes "
     "length count total amount timestamp ts time epoch nonce checksum crc inode pid port "
     "duration elapsed po rma snowflake icd range "
     "pedido factura bestellung bestellnummer auftrag auftragsnummer rechnung rechnungsnummer "
     "rechnungs_nr bestell_nr auftrags_nr "
     "sendungsnummer commande facture ordine fattura zamówienie заказ 订单 注文"},
    {RF_FIELD_ID, 0, "id ids existing_secret pull_secret pull_secrets tls_secret test_reporter"},
    {RF_FIELD_VERSION, 0,
     "version versions ver v rev revision release released firmware fw kernel upgrade upgraded "
     "upgrading downgrade downgraded bump bumped installed installing patch hotfix sdk section "
     "chapter clause paragraph oid "
     "versión versione versie versão wersja версия 版本 バージョン"},
    {RF_FIELD_MESSAGE_ID, 0, "message_id msg_id in_reply_to references content_id"},
    {RF_FIELD_NONE, 0, NULL},
};
