#!/bin/sh
# With each curve: makes keys, agrees a secret, signs, verifies and moves data over TLS 1.3, all
# through the openssl command.  OpenSSL's configuration must load fastcurves.
# OPENSSL names another openssl command than the one on the PATH.
set -eu
openssl=${OPENSSL:-openssl}
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

fail() {
    echo "$0: $*" >&2
    exit 1
}

hex() {
    od -An -v -tx1 | tr -d ' \n'
}

offers() {
    "$openssl" list "-$1-algorithms" | grep -q " $2[ ,].*@ fastcurves\$"
}

make_keys() {
    for owner in alice bob; do
        "$openssl" genpkey -algorithm "$1" -out "$scratch/$owner.key"
        "$openssl" pkey -in "$scratch/$owner.key" -pubout -out "$scratch/$owner.pub"
    done
    echo "  keys       made for Alice and Bob"
}

derive() {
    "$openssl" pkeyutl -derive -inkey "$scratch/$1.key" -peerkey "$scratch/$2.pub" | hex
}

exchange() {
    secret=$(derive alice bob)
    if [ -z "$secret" ] || [ "$secret" != "$(derive bob alice)" ]; then
        fail "the two secrets differ"
    fi
    printf '  exchange   both derive %.32s...\n' "$secret"
}

verify() {
    "$openssl" pkeyutl -verify -rawin -pubin -inkey "$scratch/alice.pub" \
        -in "$scratch/message" -sigfile "$scratch/signature" >/dev/null
}

sign() {
    echo 'Pay Bob 10' >"$scratch/message"
    "$openssl" pkeyutl -sign -rawin -inkey "$scratch/alice.key" \
        -in "$scratch/message" -out "$scratch/signature"
    verify || fail "the signature does not verify"
    echo 'Pay Bob 99' >"$scratch/message"
    ! verify 2>/dev/null || fail "the signature verifies for another message"
    echo "  signature  verifies, and fails once the message is changed"
}

# Both ends allow this group alone.  The server picks a free port and sends each line back reversed.
connect() {
    "$openssl" s_server -accept 127.0.0.1:0 -groups "$1" -tls1_3 -rev \
        -cert "$scratch/server.crt" -key "$scratch/server.key" \
        </dev/null >"$scratch/server.out" 2>"$scratch/server.err" &
    server=$!
    exec 3<"$scratch/server.out"
    while read -r word address <&3 && [ "$word" != ACCEPT ]; do :; done
    [ "$word" = ACCEPT ] || fail "the server did not start: $(cat "$scratch/server.err")"

    reply=$(printf 'hello\nCLOSE\n' |
        "$openssl" s_client -connect "$address" -groups "$1" -tls1_3 -quiet -verify_quiet \
            -servername localhost -CAfile "$scratch/server.crt" -verify_return_error)
    [ "$reply" = olleh ] || fail "the server answered '$reply'"
    kill "$server"
    server=
    echo "  TLS 1.3    over the group $1, sent 'hello' and got '$reply'"
}

# The provider's build info names each curve and its kernel: "FourQ=avx2 GLS254=vpclmul ...".
kernels=$("$openssl" list -providers -verbose |
    sed -n '/^  fastcurves$/,/build info:/s/.*build info://p' | tr ' ' '\n' | grep '=') ||
    fail "fastcurves is not loaded; check OPENSSL_CONF and OPENSSL_MODULES"

"$openssl" version
mkfifo "$scratch/server.out"
"$openssl" genpkey -algorithm EC -pkeyopt group:P-256 -out "$scratch/server.key"
"$openssl" req -x509 -key "$scratch/server.key" -subj /CN=localhost -out "$scratch/server.crt"

for entry in $kernels; do
    curve=${entry%=*}
    printf '\n%s, on the %s kernel\n' "$curve" "${entry#*=}"
    make_keys "$curve"
    exchange
    if offers signature "$curve"; then
        sign
    fi
    if offers kem "$curve"; then
        connect "$curve"
    fi
done
