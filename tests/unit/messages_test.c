/* One line for each row of the table of messages. The values in them are made up. */
#include "parsers/host/host.h"
#include "tests/support/trial.h"

#define MLX5 "[ 900.5] mlx5_core 0000:1a:00.0: "
#define NCCL "gpu1:10:11 [0] /home/kim/nccl/net_ib.cc:9 (poll) NCCL WARN NET/IB : "
#define UCX "[1773038000.5] [gpu1:10 :a] ib_device.c:5 UCX  DIAG  "

static const struct {
    const char *name, *line;
} samples[] = {
    {"driver-loaded", MLX5 "firmware version: 28.1.1"},
    {"cable-plugged", MLX5 "Port module event: module 0, Cable plugged"},
    {"cable-unplugged", MLX5 "Port module event: module 0, Cable unplugged"},
    {"module-error", "Port module event[error]: module 0, Cable error, High Temperature"},
    {"too-hot", MLX5 "High temperature on sensors with bit set 1 0"},
    {"syndrome", "synd 0x1: firmware internal error"},
    {"adapter-fault", "0000:21:00.0:poll_health:15:(pid 0): device's health compromised"},
    {"adapter-fault", "mlx4_core 0000:82:00.0: Internal error detected:"},
    {"adapter-fault", MLX5 "probe_one:1:(pid 9): mlx5_init_one failed with error code -16"},
    {"recovered", MLX5 "health recovery succeeded"},
    {"link-down", "mlx5_core 0000:1a:00.0 mlx5_0: Port: 1 Link DOWN"},
    {"link-up", "mlx5_core 0000:1a:00.0 mlx5_0: Port: 1 Link ACTIVE"},
    {"pcie-limit", MLX5 "63.008 Gb/s available PCIe bandwidth, limited by 8.0 GT/s"},
    {"firmware-hangs", MLX5 "wait_func:1:(pid 9): NOP(0x80d) timeout. Will cause a leak"},
    {"no-room-for-sriov", MLX5 "not enough MMIO resources for SR-IOV"},
    {"no-room-for-adapter", MLX5 "Missing registers BAR, aborting"},
    {"ipoib-stuck", "NETDEV WATCHDOG: ib0 (mlx5_core): transmit queue 0 timed out"},
    {"ipoib-no-group", "ib0: multicast join failed for ff12:401b:ffff::ffff:ffff, status -22"},
    {"ipoib-no-answer", "ibp26s0: multicast join failed for ff12:401b:ffff::1, status -110"},
    {"kernel-routine", "ib0: sendonly multicast join failed for ff12:601b::2, status -22"},
    {"kernel-routine", MLX5 "mlx5_cmd_check:8:(pid 9): ACCESS_REG(0x805) op_mod(0x1) failed"},
    {"kernel-error", MLX5 "wind_up:8:(pid 9): failed to wind up, err -5"},
    {"kernel-error", "infiniband mlx5_0: wind_up:8:(pid 9): cannot wind up"},
    {"driver-error", "[9.5]mlx5_wind_up:8:(pid 9): winding failed"},
    {"driver-line", MLX5 "Detected insufficient power on the PCIe slot (27W)."},
    {"is-ethernet", NCCL "Got completion from peer ::1<1> with status=12 len=0 localGid ::2"},
    {"own-address",
     "gpu1:10:11 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB ; OOB eth0:10.0.0.7<0>"},
    {"retries-to-host", NCCL "Got completion from peer 10.0.0.8<1> with error 12, opcode 0"},
    {"retries-to-host", "NET/IB: Got completion with error (wc->status=(RETRY_EXC)12, len=0)"},
    {"retries-to-host", "Failed status transport retry counter exceeded (12) for wr_id 2"},
    {"retries-to-lid", UCX "Transport retry count exceeded on mlx5_0:1/IB (synd 0x15)"},
    {"peer-lid", UCX "RC QP 0x1 wqe[6]: SEND [rqpn 0x2 dlid=31 sl=0]"},
    {"port-error", NCCL "mlx5_0:1 Got async event : port error"},
    {"port-active", UCX "IB Async event on mlx5_0: port active on port 1"},
    {"device-fatal", NCCL "mlx5_0:1 async fatal event: local catastrophic error"},
    {"job-routine", NCCL "Got completion from peer 10.0.0.8<1> with status=5 opcode=0"},
    {"job-routine", NCCL "mlx5_0:1 Got async event : client reregistration"},
    {"local-memory", "Failed status 4: wr_id 0 syndrom 0x51"},
    {"remote-memory", NCCL "Got completion with status=IBV_WC_REM_ACCESS_ERR(10) opcode=0"},
    {"receiver-not-ready", "Failed status 13: wr_id 0 syndrom 0x87"},
    {"cannot-register", "NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory"},
    {"no-device-for-job", "gpu1:10:11 [0] NCCL INFO NET/IB : No device found."},
    {"datagram-timeout", "UD endpoint 0x1 to <no debug data>: unhandled timeout error"},
    {"job-error", NCCL "mlx5_0:1 could not wind up"},
    {"job-error", "Failed status 21: wr_id 0"},
    {"job-line", "gpu1:10:11 [0] NCCL INFO NET/IB : GPU Direct RDMA Enabled"},
    {"no-device", "Fatal error:  device '*': sys files not found (/sys/class/infiniband/*/ports)"},
    {"device-unreadable", "ibwarn: [9] main: stat of IB device 'mlx5_1' failed"},
    {"manager-cannot-start", "osm_vendor_bind: ERR 5426: Unable to register class 129 version 1"},
    {"manager-no-group", "ERR 1B11: method = SubnAdmSet, MGID: ff12:401b:ffff::ffff:ffff from"},
    {"manager-unanswered", "ERR 3315: Unknown remote side for node 0x0002c90300ee0100"},
    {"manager-routine", "ERR 1B11: method = SubnAdmSet, MGID: ff12:601b:ffff::2 from port"},
    {"manager-error", "ni_rcv_set_links: ERR OD0E: Failed to find physp"},
    {NULL, "eth0: transmit timeout: latency 1500 msecs"},
    {NULL, "nginx: upstream failed with status 12"},
};

static void each_line_fits_its_row(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const struct message *row = message_in_line(span_of(samples[i].line)).row;
        if (strcmp(row ? row->name : "", samples[i].name ? samples[i].name : "") != 0)
            fail_msg("%s fits %s", samples[i].line, row ? row->name : "no row");
    }
}

static void each_row_has_a_line_and_its_words(void **state)
{
    (void)state;
    for (unsigned index = 0; message_at(index); index++) {
        const struct message *row = message_at(index);
        bool has_line = !row->pattern;
        for (size_t i = 0; i < COUNT_OF(samples); i++)
            has_line |= samples[i].name && strcmp(samples[i].name, row->name) == 0;
        if (!has_line)
            fail_msg("%s has no line", row->name);
        assert_int_equal(message_from_name(span_of(row->name)), index);
        assert_int_equal(row->meaning && row->step && row->target,
                         row->effect >= HOST_NOTICE && row->effect != HOST_UNEXPLAINED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_fits_its_row),
        cmocka_unit_test(each_row_has_a_line_and_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
