// The built-in types, locales and the libraries.

import { probes, single } from "../build.js";

export const environment = { colour: "red" };

const language = single("The language", "/a", {
  post: probes(`
    ["b", "A", "a", "B", "é", "e", "f", "Z", "10", "9", "_x", "-x", " x", "ß", "ss", "ø", "æ"].sort((a, b) => a.localeCompare(b))
    ["a-b", "ab", "a b", "a_b", "a.b", "a1", "A.b", "a@b", "a/b", ""].sort((a, b) => a.localeCompare(b))
    ["a10", "a9", "A1", "a01"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }))
    "a".localeCompare("Á", "en", { sensitivity: "base" })
    "a".localeCompare("A", "en", { sensitivity: "accent" })
    "a".localeCompare("á", "en", { sensitivity: "case" })
    "a".localeCompare("A", "en", { caseFirst: "upper" })
    "a-b".localeCompare("ab", "en", { ignorePunctuation: true })
    "ä".localeCompare("z", "de")
    "ä".localeCompare("z", "sv")
    ["b", "a", "C"].sort(new Intl.Collator().compare)
    (1234567.891).toLocaleString()
    (1234.5).toLocaleString("en-US", { minimumFractionDigits: 2 })
    (1234.5).toLocaleString("de-DE")
    (1234567.5).toLocaleString("en-IN")
    (5).toLocaleString("en-US", { minimumIntegerDigits: 2, useGrouping: false })
    (0.256).toLocaleString("en-US", { style: "percent" })
    (1234.5).toLocaleString("en-US", { style: "currency", currency: "USD" })
    new Intl.NumberFormat("de-DE", { style: "currency", currency: "EUR" }).format(1234.5)
    new Date(1e12).toLocaleDateString()
    new Date(1e12).toLocaleTimeString()
    new Date(1e12).toLocaleString()
    new Date(1e12).toLocaleDateString("en-GB")
    new Date(1e12).toLocaleDateString("en-CA")
    new Date(1e12).toLocaleDateString("de-DE")
    new Date(1e12).toLocaleString("sv-SE")
    new Date(1e12).toLocaleString("fr-FR")
    new Date(1e12).toLocaleString("en-US", { month: "long" })
    new Date(1e12).toLocaleDateString("en-US", { weekday: "long", year: "numeric", month: "short", day: "numeric" })
    new Date(1e12).toLocaleDateString("en-US", { year: "numeric", month: "2-digit", day: "2-digit" })
    new Date(1e12).toLocaleTimeString("en-US", { hour12: false })
    new Date(1e12).toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" })
    new Date(1e12).toLocaleString("en-US", { timeZone: "UTC" })
    new Date(1e12).toLocaleString("en-US", { timeZone: "America/New_York" })
    new Intl.DateTimeFormat("en-US").format(new Date(1e12))
    "I".toLocaleLowerCase()
    new Date(1e12).toString()
    new Date(1e12).toTimeString()
    new Date(1e12).toUTCString()
    ["2020-01-02 03:04:05", "2020/01/02", "Jan 2, 2020", "01/02/2020", "2 January 2020 10:00 GMT+2", "2020-1-2", "1/2/2020, 3:04:05 PM", "2020-01-02T03:04:05.1234567+0100", "no"].map(Date.parse)
    (/(a)(b)/.test("ab"), RegExp.$2)
    /(?<year>\\d{4})/.exec("in 2020").groups.year
    [escape("é ü"), unescape("%E9")]
    [(0.1 + 0.2).toFixed(2), (1.005).toFixed(2), (1e21).toString(), (255).toString(16)]
    [[3, 1, 2].at(-1), [[1], [2]].flat(), "a.b".replaceAll(".", "-"), Object.fromEntries([["a", 1]])]
    String(2n ** 64n)
    eval("var made = 2; made + 1")
    new Function("a", "return a + pm.info.iteration")(1)
    JSON.stringify(new Error("why"))
    JSON.parse("\\ufeff[1]")
    (() => { try { JSON.parse("{"); } catch (error) { return error.name; } })()
    (() => { const seen = []; for (const key in [5]) seen.push(key); return seen; })()
    (function () { return typeof this; })()
    btoa("é")
    btoa("€")
    atob("YQ")
    Buffer.from("é").toString("base64")
    Buffer.from("c3a9", "hex").toString()
    Buffer.byteLength("é")
    Buffer.concat([Buffer.from([1]), Buffer.alloc(1)])
    new Buffer("a").toString("hex")
    "abc".has("b")
    ["a", "b"].none("c")
    [[1, 2]].any([1, 2])
    [1, 2, 2].unique()
    [[1, 2].first(), [1, 2].last(), [1, 2].sum(), [1, 2].max(), [].isEmpty()]
    [(56).isEven(), (5).pad(2), (1.256).round(2)]
    ["a b".capitalize(), "a_b".camelize(), " ".isBlank(), "5".toNumber()]
    new Date(0).addDays(2).format("{yyyy}-{MM}-{dd}")
    Date.create("2020-01-02T00:00:00Z").getTime()
    typeof (() => {}).once()
    [Object.isString("a"), Object.size({ a: 1 })]
    [{ a: 1 }, { a: 2 }].map("a")
    [{ a: 1 }, { a: 2 }].find({ a: 2 })
    [1, 2].filter(2)
    [typeof [].contains, typeof "".contains]`),
});

const libraries = single("Libraries", "/a", {
  post: probes(`
    new (require("postman-collection").Url)("http://a.test/b/c?d=1").getPath()
    require("postman-collection").Url.parse("http://a.test:8/b?d=1#e")
    new (require("postman-collection").Header)({ key: "a", value: "b" }).toString()
    new (require("postman-collection").Request)({ url: "http://a.test", method: "put" }).toJSON()
    new (require("postman-collection").Response)({ code: 200, body: "[1]" }).json()
    require("postman-collection").Property.replaceSubstitutions("{{a}} {{b}}", { a: 1 })
    require("postman-collection").Property.replaceSubstitutions("{{colour}}", pm.variables.toObject())
    require("postman-collection").Property.replaceSubstitutions("{{$guid}}", {}).length
    new (require("postman-collection").Url)(pm.request.url.toJSON()).getPath()
    new (require("postman-collection").Request)(pm.request.toJSON()).toObjectResolved(null, [pm.variables.toObject()], { ignoreOwnVariables: true }).url.path
    pm.request.toObjectResolved(null, [pm.variables.toObject()], { ignoreOwnVariables: true }).url.path
    require("postman-collection").QueryParam.unparse(pm.request.url.query.all())
    require("moment")(0).utc().add(1, "month").format("dddd, MMMM Do YYYY")
    require("moment")("02/01/2020", "DD/MM/YYYY").isValid()
    require("lodash").get({ a: [1] }, "a[0]")
    [_.pluck([{ a: 1 }], "a"), _.contains([1], 1), _.first([1, 2]), _.max([{ a: 1 }, { a: 2 }], "a")]
    [_.sample([1], 1), _.trunc("abcdef", 5), _.zipObject([["a", 1]]), _.callback("a")({ a: 1 }), _.invoke([[2, 1]], "sort")]
    [_.capitalize("aBC"), _.isEmpty(1), _.findWhere([{ a: 1 }], { a: 1 }), _.uniq([1, 2, 3], (n) => n % 2), _.max([])]
    [_.some([{ a: 1 }], "a", 2), _.filter([{ a: 1 }, { a: 2 }], "a", 2), _.find([{ a: 1 }, { a: 2 }], "a", 2)]
    _.map([1], function (n) { return n + this.step; }, { step: 1 })
    CryptoJS.HmacSHA256("a", "b").toString(CryptoJS.enc.Base64)
    CryptoJS.SHA3("a").toString().slice(0, 8)
    CryptoJS.PBKDF2("a", "b", { keySize: 4, iterations: 2 }).toString()
    CryptoJS.AES.decrypt(CryptoJS.AES.encrypt("a", "b").toString(), "b").toString(CryptoJS.enc.Utf8)
    require("crypto-js").MD5("a").toString()
    require("uuid").v4().length
    require("uuid")().length
    xml2Json('<a b="1"><c>x</c><c> y </c><d/></a>')
    xml2Json("<a>")
    cheerio.load("<p class=a>x <b>y</b></p>")("p.a").text()
    cheerio("<i>x</i>").text()
    tv4.validate(1, { type: "string" })
    new (require("ajv"))().validate({ type: "number" }, 1)
    require("csv-parse/lib/sync")("a,b\\n1,2", { columns: true })
    require("querystring").stringify({ a: [1, 2], b: "x y" })
    require("url").parse("http://a.test/b?c=1", true).query
    require("path").join("a", "..", "b")
    require("util").format("%s:%d", "a", 1)
    require("punycode").toASCII("é.test")
    require("json").parse("[1]")
    require("os").EOL
    typeof require("fs")
    typeof require("backbone").Model
    typeof Backbone
    typeof require("events")
    typeof require("stream").Readable
    require("crypto")
    require("atob")("YQ==")`),
});

export const cases = [language, libraries];
