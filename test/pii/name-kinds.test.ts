import { describe, expect, test } from 'vitest';
import { kindsInName } from '../../src/pii/field-names/name-kinds.js';
import { KINDS } from '../../src/pii/kinds.js';

/** For each kind: names that mark it, then names that mark nothing. */
const CASES = {
  email: ['email|E-Mail|contactEmailAddress|emails[].value|メールアドレス', 'email_verified|mail_count|メール配信'],
  phone: [
    'PHONE NO|homephone|phone.work|tel2|home_ph|携帯電話番号|ＴＥＬ',
    'phone_type|soil_ph|hotel|number_of_phones|電話対応時間',
  ],
  card: ['cc_num|card.number|クレジットカード番号', 'card_type|scorecard|カード種別'],
  iban: ['bank.iban|IBAN code', 'taliban'],
  us_ssn: ['SSN|socialSecurityNumber', 'issn'],
  my_number: ['my_number|個人番号|マイナンバー', '法人番号'],
  ip_address: ['ip|clientIP|ipv4_address|IPアドレス', 'tip|ip_country'],
  mac_address: ['macAddress|MACアドレス', 'mac_model'],
  credential: ['password_hash|apiKey|refresh_token|パスワード', 'password_changed_at|token_count|sort_key'],
  person_name: [
    'first_name|surname|LASTNAME|name.given|customer.name|Name of patient|friends[].name|氏名（カナ）|姓|担当者名',
    'name|product_name|filename|shop.name|company_full_name|商品名|店舗名|件名',
  ],
  username: ['username|user.login|ユーザー名', 'login_count|user_id'],
  street_address: ['address.street|billingAddressLine1|addr2|住所１|お届け先', 'address_id|address.country|addressed'],
  passport: ['passport_no|旅券番号', 'passport_expiry'],
  government_id: ['drivers_license|taxId|nhs_number|policy_number|診察券番号|運転免許証番号', 'tax|license_type'],
  account_number: [
    'account_no|member_no|patientNumber|口座番号|振込先|会員番号',
    'account_type|member_id|number_of_members',
  ],
  device_id: ['imei|license plate|車両番号', 'device_type'],
  online_id: ['ga_client_id|userPseudoId|fbclid', 'session_count'],
  birth_date: [
    'dob|dateOfBirth|birthday|year_of_birth|Geburtstag|data_nascimento|生年月日',
    'birth_weight|signup_date',
  ],
  death_date: ['date of death|死亡日', 'deaths|cause_of_death'],
  age: ['Age|age_yrs|age_group|年齢', 'page|postage|usage|average'],
  gender: ['sex|gender_cd|性別|男女', 'essex|種別'],
  ethnicity: ['race|nationality|Staatsangehörigkeit|nationalité|国籍', 'trace|race_time'],
  marital_status: ['maritalStatus|estado_civil|配偶者の有無', 'status'],
  birthplace: ['place_of_birth|hometown|出身地', 'workplace'],
  city: ['address.city|ShipCity|市区町村', 'capacity|city_id'],
  postcode: ['zip|postal_cd|postcode|郵便番号', 'zip_size|post_id'],
  coordinates: ['geo.lat|longitude|緯度', 'long|flat|latency'],
  health: ['diagnosis_code|bloodGroup|allergies[]|dx_code|Blutgruppe|diagnóstico|持病|既往歴', 'condition|healthcheck'],
  belief: ['religion|political_party|Konfession|Religionszugehörigkeit|religião|支持政党', 'party_size|region'],
};

test('every kind has cases', () => expect(Object.keys(CASES)).toEqual(Object.keys(KINDS)));

describe.each(Object.entries(CASES))('%s', (kind, [marked, unmarked]) => {
  test.each(marked.split('|'))('is marked by %s', (name) => expect(kindsInName(name)).toEqual([kind]));
  test.each(unmarked.split('|'))('is not marked by %s', (name) => expect(kindsInName(name)).toEqual([]));
});
