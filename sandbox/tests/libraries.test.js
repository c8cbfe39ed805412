import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { Sandbox } from "./worker.js";

const sandbox = new Sandbox();

for (const [expression, expected] of [
  ["CryptoJS.HmacSHA256('hi', 'fake-key').toString()", createHmac("sha256", "fake-key").update("hi").digest("hex")],
  ["CryptoJS.AES.decrypt(CryptoJS.AES.encrypt('hi', 'fake').toString(), 'fake').toString(CryptoJS.enc.Utf8)", "hi"],
  ["pm.require('npm:crypto-js@4.2.0') === CryptoJS", true],
  ["require('moment').utc('2020-01-31').add(1, 'month').format('YYYY-MM-DD')", "2020-02-29"],
  ["[require('uuid').v4(), require('uuid')(), crypto.randomUUID()].map(require('uuid').version)", [4, 4, 4]],
  ["require('lodash').sumBy([{ a: 1 }, { a: 2 }], 'a')", 3],
  ["[_.pluck([{ a: 1 }], 'a'), _.contains([1], 1), _.max([{ a: 1 }, { a: 2 }], 'a')]", [[1], true, { a: 2 }]],
  ["_([{ a: 1 }, { a: 1 }]).pluck('a').uniq().value()", [1]],
  ["xml2Json('<a x=\"1\"><b> c </b></a>')", { a: { $: { x: "1" }, b: "c" } }],
  ["await require('xml2js').parseStringPromise('<a><b>c</b></a>')", { a: { b: ["c"] } }],
  ["new (require('xml2js').Builder)({ headless: true }).buildObject({ a: 1 })", "<a>1</a>"],
  ["[tv4.validate(1, { type: 'string' }), tv4.error.message]", [false, "Invalid type: number (expected string)"]],
  ["new (require('ajv'))().validate({ format: 'email' }, 'no')", false],
  ["cheerio.load('<p class=a>x &amp; y</p>')('p.a').text()", "x & y"],
  ["require('csv-parse/lib/sync')('a,b\\n1,2', { columns: true })", [{ a: "1", b: "2" }]],
  ["Buffer.from('Zoë').toString('base64')", "Wm/Dqw=="],
  ["['', 'a', 'ab', 'abc\\xff'].map(btoa)", ["", "YQ==", "YWI=", "YWJj/w=="]],
  ["[atob('YWJj/w=='), atob('YWJj_w')]", ["abc\xff", "abc\xff"]],
  ["require('url').parse('http://example.test/a?b=1', true).query", { b: "1" }],
  ["require('querystring').stringify({ a: 'b c' })", "a=b%20c"],
  ["require('path').resolve('a', '../b')", "/b"],
  ["require('util').format('%s:%d', 'a', 1)", "a:1"],
  ["await new Promise((done) => new (require('events'))().on('e', done).emit('e', 3))", 3],
  ["await new Promise((done) => new (require('stream').PassThrough)().on('data', (d) => done(`${d}`)).end('x'))", "x"],
  ["new (require('string_decoder').StringDecoder)().write(Buffer.from('é'))", "é"],
  ["require('punycode').toASCII('bücher.test')", "xn--bcher-kva.test"],
  ["require('lodash').attempt(() => require('assert').deepStrictEqual([1], [2])).code", "ERR_ASSERTION"],
  ["[[1, 2].sum(), _.attempt(() => [{ a: 1 }].map('a')).name]", [3, "TypeError"]],
  ["_.chain([{ a: 1 }, { a: 1 }]).uniqBy('a').pluck('a').value()", [1]],
  ["_([{ a: 1 }, { a: 2 }]).sumBy('a')", 3],
  ["_.attempt(() => (1).toLocaleString('fi')).message", 'The locale "fi" is not supported in hushpost scripts.'],
  ["require('chai').expect === pm.expect", true],
  ["new URL('../c d?x=1#y', 'https://Bücher.test:443/a/b/').href", "https://xn--bcher-kva.test/a/c%20d?x=1#y"],
  ["new URL(pm.request.url).pathname", "/users"],
  ["new URL('http://example.test/?code=a%2Bb+c').searchParams.get('code')", "a+b c"],
  ["new URL('http://example.test').searchParams instanceof URLSearchParams", true],
  ["`${new URLSearchParams({ a: 'b c', é: '&' })}`", "a=b+c&%C3%A9=%26"],
  ["[...new TextEncoder().encode('é😀')]", [195, 169, 240, 159, 152, 128]],
  ["new TextDecoder().decode(new Uint8Array([195, 169, 255]))", "é\uFFFD"],
  ["structuredClone({ at: new Date(5), seen: new Set([1]) }).at.getTime()", 5],
]) {
  test(expression, async () => assert.deepEqual(await sandbox.value(expression), expected));
}
