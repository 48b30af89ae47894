# shellcheck shell=bash
# Stand-ins for a small NDR fabric and for mlxlink, written from descriptions of the formats.
# The leaf has LID 2, spine-a 3, spine-b 4 and the host 5. Ports 33 and 34 share a cage, as do 35 and 36.

readonly cables='leaf:33:spine-a:1 leaf:34:spine-b:1 leaf:35:spine-a:3 leaf:36:spine-a:4 leaf:37:spine-b:5'
declare -A lid_of=([leaf]=2 [spine-a]=3 [spine-b]=4)

switch_guid() { printf '0002c90300ee0%d00' "${lid_of[$1]}"; }

# scan FOLDER [LEAF-PORT]: the output of ibnetdiscover, without the cable of that port.
scan() {
    local name cable near port far there host=0002c90300ef001
    mkdir -p "$1"
    {
        printf '#\n# Topology file: generated on Fri Mar  6 16:00:00 2026\n#\n'
        for name in leaf spine-a spine-b; do
            printf '\nvendid=0x2c9\ndevid=0xd2f2\nswitchguid=0x%s(%s)\n' "$(switch_guid $name)" "$(switch_guid $name)"
            printf 'Switch\t64 "S-%s"\t\t# "%s" base port 0 lid %d lmc 0\n' "$(switch_guid $name)" $name "${lid_of[$name]}"
            [ $name != leaf ] || printf '[1]\t"H-%s0"[1](%s1) \t\t# "gpu1 mlx5_0" lid 5 4xNDR\n' $host $host
            for cable in $cables; do
                IFS=: read -r near port far there <<<"$cable"
                [ "$port" != "${2:-}" ] || continue
                [ "$far" != $name ] || IFS=: read -r far there near port <<<"$cable"
                [ "$near" != $name ] ||
                    printf '[%d]\t"S-%s"[%d]\t\t# "%s" lid %d 4xNDR\n' "$port" "$(switch_guid "$far")" "$there" "$far" "${lid_of[$far]}"
            done
        done
        printf '\nvendid=0x2c9\ndevid=0x1021\ncaguid=0x%s0\nCa\t1 "H-%s0"\t\t# "gpu1 mlx5_0"\n' $host $host
        printf '[1](%s1) \t"S-%s"[1]\t\t# lid 5 lmc 0 "leaf" lid 2 4xNDR\n' $host "$(switch_guid leaf)"
    } >"$1/ibnetdiscover.txt"
}

# rows [NAME=VALUE]...: what mlxlink -m -c prints of a healthy optical link, but for those values.
rows() {
    local state=Active speed=IB-NDR width=4x fec='RS-FEC - (544,514) + PLR' status=0 serial=SN1
    local type='Optical Module (separated)' degrees='55 [-5..75]' rx=1.9,2.1,1.7,2 tx=2.4,2.6,2.3,2.5
    local tx_fault=0,0,0,0 tx_los=0,0,0,0 minutes=1440.0 raw=4E-9 effective=2E-14 symbol=15E-255 errors=51234,88211,40377,120980
    [ $# = 0 ] || local "$@"
    if [ "$state" != Active ]; then local speed=N/A width=N/A fec=N/A minutes=N/A raw=N/A effective=N/A symbol=N/A errors=N/A; fi
    part() {
        printf '\n%s\n%s\n' "$1" "${1//?/-}"
        printf '%-35s: %s\n' "${@:2}"
    }
    part 'Operational Info' State "$state" Speed "$speed" Width "$width" FEC "$fec"
    part 'Troubleshooting Info' 'Status Opcode' "$status"
    part 'Module Info' 'Cable Type' "$type" 'Vendor Part Number' PN1 'Vendor Serial Number' "$serial" 'Temperature [C]' "$degrees" \
        'Rx Power Current [dBm]' "$rx [-10.41..6]" 'Tx Power Current [dBm]' "$tx [-8.5..5]" \
        'Tx Fault [per lane]' "$tx_fault" 'Tx LOS [per lane]' "$tx_los"
    part 'Physical Counters and BER Info' 'Time Since Last Clear [Min]' "$minutes" 'Symbol BER' "$symbol" \
        'Effective Physical BER' "$effective" 'Raw Physical Errors Per Lane' "$errors" 'Raw Physical BER' "$raw"
}

# mlxlink SWITCH PORT [NAME=VALUE]...: the same behind its command, with a serial for each cage.
mlxlink() {
    local cage=$((($2 + 1) / 2))
    echo "[root@admin ~]# mlxlink -d lid-${lid_of[$1]} -p $cage/$((2 - $2 % 2)) -m -c"
    rows "serial=SN-$1-$cage" "${@:3}"
}

# telemetry COLUMNS [SWITCH:PORT:VALUES]...
telemetry() {
    local row name port values
    echo "timestamp,Node_GUID,Port_Number,$1"
    for row in "${@:2}"; do
        IFS=: read -r name port values <<<"$row"
        echo "1772812800000000,0x$(switch_guid "$name"),$port,$values"
    done
}
