# Prints what tools and logs say of `count` ports, in the layout that `kind` names: mlxlink, amber,
# kernel or job. One in a thousand has a fault.
function light(is_dim) { return sprintf("%.3f", (is_dim ? -7 : 1.5) + rand()) }

function lanes(total, dim_lane, separator,    lane, text) {
    for (lane = 0; lane < total; lane++) text = text (lane ? separator : "") light(lane == dim_lane)
    return text
}

function field(name, value) { printf "%-35s: %s\n", name, value }

function heading(title,    rule) {
    rule = title
    gsub(/./, "-", rule)
    printf "\n%s\n%s\n", title, rule
}

function mlxlink(port, is_bad,    bin) {
    printf "[root@admin ~]# mlxlink -d lid-%d -p %d/%d -m -c\n", 1 + port / 64, 1 + port % 64 / 2, 1 + port % 2
    heading("Operational Info")
    field("State", "Active"); field("Physical state", "LinkUp"); field("Speed", "IB-NDR"); field("Width", "4x")
    field("FEC", "RS-FEC - (544,514) + PLR"); field("Loopback Mode", "No Loopback"); field("Auto Negotiation", "ON")
    heading("Troubleshooting Info")
    field("Status Opcode", 0); field("Group Opcode", "N/A"); field("Recommendation", "No issue was observed")
    heading("Module Info")
    field("Identifier", "OSFP"); field("Cable Type", "Optical Module (separated)"); field("Vendor Name", "Example")
    field("Vendor Part Number", "PN1"); field("Vendor Serial Number", sprintf("EX%08d", port / 2))
    field("Temperature [C]", int(50 + rand() * 10) " [-5..75]"); field("Voltage [mV]", int(3200 + rand() * 99) " [2970..3630]")
    field("Bias Current [mA]", lanes(4, -1, ",") " [1..15]")
    field("Rx Power Current [dBm]", lanes(4, is_bad ? 2 : -1, ",") " [-10.41..6]")
    field("Tx Power Current [dBm]", lanes(4, -1, ",") " [-8.5..5]")
    field("Tx Fault [per lane]", "0,0,0,0"); field("Tx LOS [per lane]", "0,0,0,0")
    heading("Physical Counters and BER Info")
    field("Time Since Last Clear [Min]", int(1000 + rand() * 9000) ".0"); field("Symbol BER", "15E-255")
    field("Effective Physical BER", int(1 + rand() * 8) "E-15"); field("Raw Physical BER", int(1 + rand() * 8) "E-9")
    field("Raw Physical Errors Per Lane", sprintf("%d,%d,%d,%d", 4e4 + rand() * 9e4, 4e4 + rand() * 9e4, 4e4 + rand() * 9e4, 4e4 + rand() * 9e4))
    field("Link Down Counter", 0)
}

function amber(port, is_bad,    column) {
    if (!port) {
        printf "amBer_Version,Node_GUID,Port_Number,Phy_Manager_State,Link_Speed_Active,Link_Width_Active,Symbol_BER,Cable_SN"
        for (column = 0; column < 16; column++) printf ",%s_power_lane_%d", column < 8 ? "rx" : "tx", column % 8
        for (column = 0; column < 300; column++) printf ",field_%d", column
        print ""
    }
    printf "3.2,0x2c90300%06x,%d/%d(%d),Active,IB-NDR,4x,15E-255,EX%08d,%s,%s", 256 + int(port / 64) * 256,
        1 + port % 64 / 2, 1 + port % 2, 1 + port % 64 * 2, port / 2, lanes(8, is_bad ? 2 : -1, ","), lanes(8, -1, ",")
    for (column = 0; column < 300; column++) printf ",%s", column % 5 ? column % 2 ? 0 : "N/A" : int(rand() * 1e6)
    print ""
}

function clock(port) { return sprintf("%02d:%02d:%02d", port * 24 / count, rand() * 60, rand() * 60) }

function kernel(port, is_bad,    head, total, i) {
    head = sprintf("Mar  6 %s gpu%05d kernel: mlx5_core 0000:%02x:00.0", clock(port), 1 + port / 8, 16 + port % 8)
    total = split(": firmware version: 28.40.1000|: 504.112 Gb/s available PCIe bandwidth (32.0 GT/s PCIe x16 link)|" \
        ": Port module event: module 0, Cable plugged|: mlx5_pcie_event:301:(pid 12): PCIe slot advertised sufficient power (75W).|" \
        ": Rate limit: 127 rates are supported, range: 0Mbps to 390625Mbps", said, "|")
    for (i = 1; i <= total; i++) print head said[i]
    if (is_bad) print head ": print_health_info:431:(pid 0): Health issue observed, firmware internal error, severity(3) ERROR:"
}

function job(port, is_bad,    head, channel) {
    head = sprintf("gpu%05d:%d:%d [%d] NCCL", 1 + port / 8, 1000 + rand() * 9e4, 1000 + rand() * 9e4, port % 8)
    printf "%s INFO NET/IB : Using [0]mlx5_%d:1/IB [RO]; OOB eth0:10.%d.%d.1<0>\n", head, port % 8, port / 2048, port / 8 % 256
    for (channel = 0; channel < 8; channel++)
        printf "%s INFO Channel %02d/0 : %d[%d] -> %d[0] [send] via NET/IB/0/GDRDMA\n", head, channel, port, port % 8, rand() * count
    printf "step %d: loss %.4f, %d tokens/s\n", port, rand(), rand() * 1e5
    if (is_bad) printf "%s WARN NET/IB : Got completion from peer 10.0.7.1<40000> with error 12, opcode 0, len 0, vendor err 129 (Recv)\n", head
}

BEGIN {
    srand(1)
    for (port = 0; port < count; port++) {
        is_bad = port % 1000 == 7
        if (kind == "mlxlink") mlxlink(port, is_bad)
        else if (kind == "amber") amber(port, is_bad)
        else if (kind == "kernel") kernel(port, is_bad)
        else job(port, is_bad)
    }
}
