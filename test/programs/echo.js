// Both ends of the exchange that "openssl s_server -rev" serves, in Node's tls module.
// usage: node echo.js client|server PORT [GROUP]    (beside server.crt and server.key)
'use strict';
const fs = require('fs');
const tls = require('tls');

const [role, port, ecdhCurve] = process.argv.slice(2);
const cert = fs.readFileSync('server.crt');

if (role === 'client') {
    const socket = tls.connect(port, '127.0.0.1', { ca: cert, ecdhCurve });
    socket.write('ping\nCLOSE\n');
    socket.pipe(process.stdout);
} else {
    const reverse = (data) => [...data.toString().split('\n')[0]].reverse().join('');
    tls.createServer({ cert, key: fs.readFileSync('server.key'), ecdhCurve }, (socket) => {
        socket.once('data', (data) => socket.end(reverse(data) + '\n'));
    }).listen(port, '127.0.0.1');
}
