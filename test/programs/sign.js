// Prints a signature in hex, and whether it verifies for that message and for another.
// usage: node sign.js PRIVATE-KEY PUBLIC-KEY MESSAGE    (files)
'use strict';
const crypto = require('crypto');
const fs = require('fs');

const [privatePem, publicPem, message] = process.argv.slice(2).map((path) => fs.readFileSync(path));
const signature = crypto.sign(null, message, crypto.createPrivateKey(privatePem));
const verifies = (data) => crypto.verify(null, data, crypto.createPublicKey(publicPem), signature);
console.log(`${signature.toString('hex')} ${verifies(message)} ${verifies(message.subarray(1))}`);
