version: 1
style: pseudonym
keep: all
hide: [EMAIL, CARD]
allow: [support@example.com]
deny:
  - Project Bluebird
  - PERSON: [Mo Salt]
patterns:
  ACCOUNT_NUM: 'CUST-\d{6}'
  USERNAME: 'badge \K\w+'
paths:
  hide: ['*.pem']
  pass: [/public]
  redact: '*.log'
