# shellcheck shell=bash disable=SC2154 # lib.sh sets the paths
# A site with every kind of evidence, for the tests of packs and of anonymising.

# small_fabric DIRECTORY DATE ERRORS SERIAL: with counters, serials, remarks and ibdiagnet's warnings.
small_fabric() {
    local stand_ins=$top_srcdir/fixtures/stand-ins
    mkdir -p "$1"
    cp "$formats"/{ibnetdiscover,iblinkinfo,ibqueryerrors,ibstat}.txt "$stand_ins"/{hosts,ibdiagnet-reports}.txt "$1"
    chmod u+w "$1"/*
    sed 's/"old"/"Zanzibar firmware is old"/' "$stand_ins/ibdiagnet2.db_csv" >"$1/ibdiagnet2.db_csv"
    sed -i "s/Fri Mar  6 16:00:00 2026/$(LC_ALL=C date -ud "$2" '+%a %b %e %T %Y')/; s/== 4800/== $3/; s/EX0001/$4/
        s/2c90300/2c90400/g; s/leaf01/tor77/g; s/store01/vault9/g; s/admin/warden/g
        s/Verify PCIe link/Verify Zanzibar riser/" "$1"/*
    touch -d "$2 UTC" "$1"/*
}

# Makes before and after, with two subnets each. In before, the second has two runs.
two_subnets() {
    local side
    unpack_demo
    for side in before after; do
        mkdir compute
        mv $side/* compute
        mv compute $side
    done
    small_fabric before/storage-old '2026-03-01 16:00' 100 MT2231QZ001
    small_fabric before/storage '2026-03-06 16:00' 4800 MT2231QZ001
    small_fabric after/storage '2026-03-09 06:40' 60000 MT2231QZ002
    sed -i 's/^NODE,.*/&\nPORT,0x0002c90400bb0100,1,PORT_BAD_CABLE,"Zanzibar patch panel"/' after/storage/ibdiagnet2.db_csv
    touch -r after/storage/hosts.txt after/storage/*
}
