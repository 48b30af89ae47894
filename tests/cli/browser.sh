# shellcheck shell=bash disable=SC2154 # lib.sh sets the paths
# Drives headless Chromium over WebDriver.

# call PATH JSON: prints the value of the driver's answer.
call() {
    curl -sS --fail --noproxy '*' --max-time 120 -d "$2" "$driver$1" | jq -c .value
}

# evaluate EXPRESSION: in the page, with the functions of browser.js.
evaluate() {
    call /execute/sync "$(jq -n --rawfile functions "$top_srcdir/tests/cli/browser.js" --arg code "$1" \
        '{script: "\($functions)\nreturn \($code)", args: []}')"
}

# page_has EXPRESSION JSON
page_has() {
    same "$(evaluate "$1")" "$2" || fail "from:     $1"
}

# devtools COMMAND PARAMETERS
devtools() {
    call /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}"
}

set_screen() {
    devtools Emulation.setDeviceMetricsOverride \
        "{\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false}" >/dev/null
}

element() {
    call /element "$(jq -n --arg css "$1" '{using: "css selector", value: $css}')" | jq -r '.[]'
}

type_into() {
    call "/element/$(element "$1")/value" "{\"text\": \"$2\"}" >/dev/null
}

click() {
    call "/element/$(element "$1")/click" '{}' >/dev/null
}

search_for() {
    call "/element/$(element '#search')/clear" '{}' >/dev/null
    type_into '#search' "$1"
}

load_page() {
    call /url "{\"url\": \"file://$PWD/$1\"}" >/dev/null
}

close_browser() {
    curl -s --noproxy '*' --max-time 20 -X DELETE "$driver" >/dev/null || true
    kill "$driver_pid"
    wait "$driver_pid" || true
}

open_page() {
    type -P chromium chromedriver curl >/dev/null || skip 'needs chromium, chromedriver and curl'
    : >driver.log # it is read before the driver may have opened it
    chromedriver --port=0 >driver.log 2>&1 &
    driver_pid=$! driver=
    trap close_browser EXIT
    local port='' capabilities
    for _ in $(seq 600); do
        port=$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' driver.log)
        [ -z "$port" ] || break
        sleep 0.1
    done
    driver=http://127.0.0.1:$port/session
    # Chromium does not start its sandbox as root.
    capabilities=$(jq -n --arg profile "$PWD/profile" --argjson user "$(id -u)" '{capabilities: {alwaysMatch: {
        "goog:loggingPrefs": {browser: "ALL", performance: "ALL"},
        "goog:chromeOptions": {args: (["--headless", "--disable-gpu", "--disable-dev-shm-usage",
            "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
            "--user-data-dir=\($profile)"] + if $user == 0 then ["--no-sandbox"] else [] end)}}}}')
    driver=$driver/$(call '' "$capabilities" | jq -r .sessionId)
    call /url '{"url": "about:blank"}' >/dev/null
    call /se/log '{"type": "performance"}' >/dev/null
    set_screen 1200 700
    load_page "$1"
}
