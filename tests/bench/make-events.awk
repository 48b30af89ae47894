# `count` records of UFM's event.log, of 250 bytes each, over 14 months: links that fall and rise,
# and their side effects.
BEGIN {
    srand(1)
    for (id = 1; id <= count; id++) {
        s = int(id * 34e6 / count)
        time = sprintf("%d-%02d-%02d %02d:%02d:%02d.%03d", 2025 + int(s / 29030400), int(s / 2419200) % 12 + 1,
            int(s / 86400) % 28 + 1, int(s / 3600) % 24, int(s / 60) % 60, s % 60, rand() * 1000)
        if (id % 4 == 1) { leaf = int(rand() * 400); port = 1 + int(rand() * 32); host = leaf * 32 + port }
        near = sprintf("b8cef60300%06x", leaf * 256); far = sprintf("0c42a10300%06x", host * 16 + 1)
        path = sprintf("Source %s_%d  TO Dest: %s_1", near, port, far)
        ends = sprintf("(Switch:leaf%03d:%d) %s:%d - (Computer:gpu%05d) %s:1", leaf, port, near, port, host, far)
        object = sprintf("IBPort [default(640) / Computer: gpu%05d / HCA-1] [dev_id: %s]", host, far)
        printf "%s [%d] ", time, id
        if (id % 4 == 1) print "[329] WARNING Site [a] [Fabric_Topology] Link [" path "]: Link went down: " ends ", cable S/N: MT" host
        if (id % 4 == 2) print "[65] WARNING Site [a] [Fabric_Notification] " object ": GID Address Out of Service: prefix fe80000000000000,guid " far " Link " path
        if (id % 4 == 3) print "[328] INFO Site [a] [Fabric_Topology] Link [" path "]: Link is up: " ends ", cable S/N: MT" host
        if (id % 4 == 0) print "[113] WARNING Site [a] [Hardware] " object ": PortRcvErrors counter rate threshold exceeded. Threshold is 5, received value is " id "."
    }
}
