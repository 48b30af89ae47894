# Prints ibstat of `count` hosts as clush does, 64 at a time with their lines mixed. One port in a
# thousand is down.
function port(host, device,    number, guid, is_down) {
    number = host * 8 + device
    guid = sprintf("0x0002c903%08x", number * 16)
    is_down = number % 1000 == 7
    return "CA 'mlx5_" device "'|\tCA type: MT4129|\tNumber of ports: 1|\tFirmware version: 28.40.1000|" \
        "\tHardware version: 0|\tNode GUID: " guid "|\tSystem image GUID: " guid "|\tPort 1:|" \
        "\t\tState: " (is_down ? "Down" : "Active") "|\t\tPhysical state: " (is_down ? "Polling" : "LinkUp") "|" \
        "\t\tRate: 400|\t\tBase lid: " (number % 49000 + 1) "|\t\tLMC: 0|\t\tSM lid: 1|\t\tCapability mask: 0xa751e848|" \
        "\t\tPort GUID: " guid "|\t\tLink layer: InfiniBand"
}

BEGIN {
    for (first = 0; first < count; first += 64)
        for (device = 0; device < 8; device++)
            for (host = first; host < first + 64 && host < count; host++) {
                total = split(port(host, device), lines, "|")
                for (line = 1; line <= total; line++)
                    printf "gpu%05d: %s\n", host + 1, lines[line]
            }
}
