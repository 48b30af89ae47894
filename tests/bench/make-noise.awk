# Prints a system log, or with -v csv=1 a table of metrics. Neither is about InfiniBand.
# -v bytes=N sets the size, which is 60 MB otherwise.
BEGIN {
    srand(1)
    split("systemd[1]: Started Session %d of user root.|sshd[%d]: Accepted publickey for root from 10.0.3.17 port 52214 ssh2: RSA SHA256:kVd3|" \
        "slurmd[2231]: launch task StepId=%d.0 request from UID:1000 GID:1000 HOST:10.0.0.5 PORT:40112|CRON[%d]: (root) CMD (run-parts /etc/cron.hourly)|" \
        "kernel: audit: type=1400 audit(1772812800.%d:17): apparmor=\"STATUS\" operation=\"profile_load\" name=\"/usr/bin/man\"|" \
        "chronyd[901]: Selected source 10.0.0.1, offset 0.000%d seconds|systemd[1]: session-%d.scope: Deactivated successfully.|" \
        "containerd[1412]: time=\"2026-03-06T16:00:00Z\" level=info msg=\"cleaning up dead shim\" id=%d namespace=k8s.io", messages, "|")
    if (csv) print "time,host,metric,value,unit,minimum,maximum"
    for (size = 0; size < (bytes ? bytes : 60e6); size += length(line) + 1) {
        clock = sprintf("%02d:%02d:%02d", size / 2.5e6, rand() * 60, rand() * 60)
        if (csv) line = sprintf("2026-03-06T%sZ,gpu%04d,cpu%d_load,%.4f,percent,%d,%d", clock, rand() * 5000, rand() * 128, rand() * 100, rand() * 9, rand() * 1e6)
        else line = sprintf("Mar  6 %s gpu%04d " messages[1 + int(rand() * 8)], clock, rand() * 50, rand() * 1e6)
        print line
    }
}
