-- dump
CREATE TABLE `users` (
  `id` int(11) NOT NULL,
  `first_name` varchar(20) DEFAULT 'a,b',
  `password` varchar(20),
  `phone` bigint
);
CREATE TABLE other (a int);
INSERT INTO `users` VALUES (1,'Xolo','ses\'ame',4155550132),(2,'Ann',NULL,NULL);
COPY public.u (id, password, email) FROM stdin;
1	sesame	\N
\.
2024-01-01 10:00:00 LOG: statement: INSERT INTO t (a, password) VALUES ('x', 'sesame')
INSERT INTO t (a, /* b */ password) VALUES ($q$x$q$, /* y */ 0x00ff);
