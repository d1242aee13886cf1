// How fields that hold personal data are named. The last word says what a field is: `email` is one and
// `email_verified` is not. So each pattern is matched against the end of a path's words.
import type { Kind } from '../kinds.js';
import { anyWord } from '../values/pattern.js';

export interface NameRule {
  readonly kind: Kind;
  /** Alternatives of whole words. */
  readonly words: string;
  /** Alternatives that need no space before them. */
  readonly japanese?: string;
  /** Set if the name often means something else, so that values or neighbouring fields must agree. */
  readonly doubtful?: boolean;
}

/** Roles that only a person has. */
export const PERSON = anyWord(`
  person people customer cust user member employee emp staff worker patient student pupil teacher instructor tutor
  professor doctor physician nurse practitioner author writer contact owner holder cardholder manager supervisor
  applicant candidate guest passenger traveler traveller driver rider recipient sender buyer purchaser payer payee
  beneficiary donor volunteer subscriber attendee participant respondent resident tenant borrower insured claimant
  parent father mother spouse husband wife child guardian kin friend player athlete coach actor director reviewer
  assignee reporter requester approver salesperson rep representative officer voter visitor shopper signer witness
  victim caller consumer individual committer`);

export const PERSON_JA = anyWord(`
  者 顧客 客 様 さま 会員 社員 職員 従業員 店員 担当 生徒 学生 児童 園児 教員 講師 医師 本人 家族 世帯主 名義人 受取人
  差出人 依頼人 保証人 代理人 ユーザー ユーザ スタッフ メンバー 選手 上長 父 母`);

/** The end of a name that says who did something, as `created_by` does and `sorted_by` does not. */
export const DOER = `(?<!(?:sort|group|filter|caus|trigger|power|shipp|fuell?|block|replac|supersed)(?:ed)? |(?:order|paid|due|use|stand) )(?<= )by|(?:assigned|reports?) to`;

/** What has a name without being a person. */
export const THING = anyWord(`
  product item goods article sku brand model make manufacturer company corp corporation business organization
  organisation org employer shop store branch office dept department division team group category class type tag
  label file folder table column field schema database app application service server domain site page project
  campaign event plan course subject school university college hospital clinic bank hotel restaurant venue station
  airport place country state province region prefecture county language currency color colour species breed pet
  drug medication recipe dish movie film book song album track game role job position status browser os
  postage passage repo repository package channel carrier facility warehouse program test metric method stage storm ship vessel`);

export const THING_JA = anyWord(`
  商品 製品 品 品目 銘柄 産地 会社 企業 法人 社 店舗 店 支店 部署 部門 部 課 組織 団体 施設 学校 大学 病院 銀行 駅 路線 国 都道府県 県
  自治体 カテゴリ カテゴリー 分類 区分 項目 ファイル プラン ブランド メーカー 件 案件 書 曲 作品 科目 チーム 事業所 業者
  事業者`);

/** Words that may follow the one that matters: `phone_home`, `address_line_2`, `emails[].value`. */
export const QUALIFIER = anyWord(`
  value val text txt str string raw full primary secondary main alt alternate other home work personal private
  current previous old new line list formatted normalized en ja jp kana kanji romaji hiragana katakana optional
  required info detail data hash hashed md sha encrypted masked last e desc`);

export const QUALIFIER_JA = anyWord(`
  カナ かな 漢字 ひらがな カタカナ フリガナ ふりがな ローマ字 英字 英語 全角 半角 自宅 勤務先 西暦 和暦 必須 任意 情報 等`);

const NUMBER = '(?:number|num|no|nbr|nr)';
const ID = `(?:${NUMBER}|id)`;
const NAME = '(?:name|nm)';
const ADDRESS = '(?:address|addr)';
const DATE = '(?:date|dt|day|year|yr|month|time|datetime|ymd|at|on)';
const NAME_PART = '(?:first|last|middle|given|family|maiden|sur|fore|nick|f|l)';

/** The first rule that matches decides. */
export const NAME_RULES: readonly NameRule[] = [
  {
    kind: 'email',
    words: `(?:email|e mail)(?: ${ADDRESS}| id)?|mail ${ADDRESS}|correo|courriel`,
    japanese: 'メールアドレス|メアド',
  },
  { kind: 'ip_address', words: `(?:ip|ipv|ip v)(?: ${ADDRESS})?|remote ${ADDRESS}|ip アドレス` },
  { kind: 'mac_address', words: `mac ${ADDRESS}|mac アドレス|bssid` },
  {
    kind: 'device_id',
    words: `imei|imsi|idfa|gaid|udid|advertising id|vin|(?:license|licence|number|vehicle|car) plate|plate ${NUMBER}|ナンバープレート|車両番号`,
  },
  { kind: 'device_id', words: 'plate', doubtful: true },
  {
    kind: 'phone',
    words: `(?:phone|telephone|tel|mobile|cell|fax|msisdn|whatsapp|telefon|telefono|telefone|celular)(?: ${NUMBER})?|contact ${NUMBER}|(?:home|work|day|mobile|cell) ph|(?:ph|mob) ${NUMBER}|(?:tel|fax) 番号`,
    japanese: '(?:電話|携帯|ファックス)(?:番号)?|連絡先',
  },
  {
    kind: 'card',
    words: `(?:card|cc) ${NUMBER}|(?:credit|debit) card|ccn`,
    japanese: 'カード番号|クレジットカード',
  },
  { kind: 'card', words: 'cc|pan|card', doubtful: true },
  { kind: 'iban', words: `iban(?: ${NUMBER}| code)?` },
  {
    kind: 'account_number',
    words: `(?:account|acct) ${NUMBER}|bank (?:account|acct)|(?:wallet|bitcoin|btc)(?: ${ADDRESS})?`,
    japanese: '口座番号|振込先(?:口座)?|振込口座|引落口座',
  },
  {
    // Unlike a database's `member_id`, these are printed on cards and letters. `member_num` is as often a count.
    kind: 'account_number',
    words:
      '(?:member|membership|loyalty|customer|cust|subscriber|patient|employee|emp|staff|student) (?:number|no|nbr|nr)',
    japanese: '(?:会員|顧客|客様|患者|社員|職員|従業員|学籍)番号',
  },
  { kind: 'account_number', words: 'account|acct', japanese: '口座', doubtful: true },
  { kind: 'us_ssn', words: `(?:ssn|social security)(?: ${NUMBER})?` },
  { kind: 'my_number', words: 'my number|individual number', japanese: 'マイナンバー|個人番号' },
  { kind: 'passport', words: `passport(?: ${ID})?`, japanese: '(?:パスポート|旅券)(?:番号)?' },
  {
    kind: 'government_id',
    words: `(?:driver|driving) (?:license|licence)(?: ${ID})?|(?:license|licence|dl|nhs|insurance|medicare|medicaid|medical record|policy|ni|identity|id card) ${NUMBER}|(?:national|tax|taxpayer|government|citizen|voter) ${ID}(?: ${NUMBER})?|(?:nino|itin|aadhaar|aadhar|cpf|dni|nric|pesel|bsn|mrn)(?: ${NUMBER})?`,
    japanese: '(?:免許証?|保険証|被保険者証?|年金|在留カード|診察券|カルテ)番号|住民票コード',
  },
  { kind: 'government_id', words: 'driver|license|licence|tin|sin|nin|ni', doubtful: true },
  {
    kind: 'credential',
    words: `(?:password|passwd|pwd|passphrase|passcode)(?: hash| digest| salt)?|(?:api|secret|private|access) key|secret|(?:access|refresh|auth|api|session|bearer|reset|id) token|cvv|cvc|security (?:code|answer)|otp`,
    japanese: 'パスワード|暗証番号|セキュリティコード|アクセストークン|秘密鍵',
  },
  { kind: 'credential', words: 'token|pass|pw|salt|cookie', japanese: 'トークン', doubtful: true },
  { kind: 'online_id', words: '(?:ga client|user pseudo|anonymous|cookie) id|gclid|fbclid|fbp' },
  {
    kind: 'online_id',
    words:
      '(?:session|client|visitor|anon|device|browser|install|installation|distinct) (?:id|uuid|key)|fingerprint|(?:セッション|端末) id',
    doubtful: true,
  },
  {
    kind: 'username',
    words: `(?:user|screen|login) ${NAME}|login(?: id)?|(?:twitter|instagram|skype|github) (?:handle|id)|ログイン id`,
    japanese: 'ユーザー?名|アカウント名|ログイン名|ハンドルネーム',
  },
  {
    kind: 'birthplace',
    words: 'birth (?:place|city|town)|(?:home|native) (?:town|place)',
    japanese: '出生地|出身地?|本籍地?',
  },
  {
    kind: 'birth_date',
    words: `(?:birth|dob|born|bday|yob|geburtsdatum|geburtstag|geburtsjahr|geboortedatum|nacimiento|nascimento|nascita|naissance)(?: ${DATE})*`,
    japanese: '生年月日|生年月?|誕生[日年月]?|出生[日年]',
  },
  {
    kind: 'death_date',
    words: `(?:death|died|deceased)(?: ${DATE})+|dod`,
    japanese: '死亡(?:年月)?日|没年(?:月日)?|命日',
  },
  {
    kind: 'age',
    words: 'age(?: group| band| range| bracket| year| yr| in year| at \\w+)?|how old are you|edad',
    japanese: '年齢(?:層|区分)?|年令|年代',
  },
  {
    kind: 'gender',
    words: '(?:gender|sex|sexo|sexe|sesso|geschlecht|geslacht)(?: code| cd| id| identity)?',
    japanese: '(?:性別|男女)(?:コード|区分)?',
  },
  {
    kind: 'ethnicity',
    words:
      'race|ethnicity|ethnic(?: group| origin)|nationality|citizenship|staatsangehorigkeit|nationalitat|nationalite|nacionalidad|nacionalidade|nazionalita|cittadinanza|nationaliteit|etnia|ethnie',
    japanese: '人種|民族|国籍',
  },
  {
    kind: 'marital_status',
    words:
      'marital(?: status)?|married|(?:civil|marriage) status|familienstand|zivilstand|(?:estado|etat) civil|stato civile|burgerlijke staat',
    japanese: '婚姻(?:状況|状態)?|未既婚|既婚|結婚|配偶者(?:の?有無)?',
  },
  {
    kind: 'postcode',
    words: '(?:zip|postal)(?: code| cd)?|post (?:code|cd)|pin code|plz|cep|yubin(?: bango)?',
    japanese: '郵便番号',
  },
  {
    kind: 'coordinates',
    words:
      'lat|latitude|lon|lng|longitude|(?:lat|geo|location|coordinate) long|coordinate|coord|geohash|gps|geo location',
    japanese: '緯度|経度|座標',
  },
  { kind: 'coordinates', words: 'long', doubtful: true },
  {
    kind: 'city',
    words: `(?:city|town|village|suburb|locality|municipality|county|neighborhood|neighbourhood|ciudad|ville|cidade|stadt|ort)(?: ${NAME})?`,
    japanese: '(?:市区町村|市町村|区市町村|市区郡|都市)名?|居住地',
  },
  {
    kind: 'street_address',
    words: `${ADDRESS}|street(?: ${NAME}| ${NUMBER})?|(?:house|building|apartment|flat) ${NUMBER}|${ADDRESS} (?:suite|apartment)|adresse|direccion|endereco|anschrift|strasse|jusho`,
    japanese: '住所|番地|所在地|町名|建物名|部屋番号|届け先|送り先|送付先|配送先',
  },
  {
    kind: 'person_name',
    words: `${NAME_PART} ${NAME}|${NAME} (?:first|last|middle|given|family)|(?:full|real|legal|billing|shipping) ${NAME}|${PERSON} (?:display )?${NAME}|${NAME} on card|fname|lname|vorname|nachname|apellido|sobrenome|cognome|prenom|shimei|姓|名|苗字|名字|せい|めい|セイ|メイ|ふりがな|フリガナ|よみがな`,
    japanese: `氏名|姓名|[おご]名前|旧姓|名義人?|宛名|ニックネーム|${PERSON_JA}(?:名|姓|の?名前)`,
  },
  {
    kind: 'person_name',
    words: `${NAME}|nombre|nome|nom|first|last|given|family|middle|maiden|${PERSON}|agent|client|by|(?:assigned|reports) to`,
    japanese: `名前|${PERSON_JA}`,
    doubtful: true,
  },
  {
    kind: 'health',
    words: `(?:diagnosis|diagnoses|dx|disease|illness|symptom|allergy|medication|prescription|disability|icd)(?: code| ${NAME}| description)?|blood (?:type|group|pressure)|(?:medical|health) (?:condition|history|status)|hiv(?: status)?|pregnant|pregnancy|bmi|smoker|diagnose|diagnostico|diagnosi|krankheit|erkrankung|(?:schwer)?behinderung|blutgruppe|allergie|alergia|allergia|enfermedad|discapacidad|maladie|pathologie|doenca|malattia|ziekte|groupe sanguin|grupo sanguineo`,
    japanese:
      '病名|持病|傷病名?|診断名?|疾患名?|既往[歴症]|病歴|症状|アレルギー|血液型|血圧|障害(?:等級|区分)|服薬|処方薬?|要介護度',
  },
  {
    kind: 'belief',
    words:
      'religion|faith|religious \\w+|political (?:party|view|affiliation|opinion)|party affiliation|union (?:member|membership)|sexual orientation|(?:konfession|religions|gewerkschafts?)(?: ?(?:zugehorigkeit|mitglied))?|kirchensteuer|religiao|religione|religie|godsdienst|sindicato|sindacato|orientacion sexual|orientacao sexual|orientation sexuelle|sexuelle orientierung',
    japanese: '宗教|宗派|信仰|信条|支持政党|性的指向',
  },
];
