# Prints UFM's telemetry as CSV: `count` ports with 200 columns. One port in a thousand has a dim lane.
BEGIN {
    srand(1)
    header = "timestamp,Node_GUID,Port_Number,node_description,Phy_Manager_State,Cable_SN,Module_Temperature,"
    header = header "Total_Raw_BER,Effective_BER,Symbol_BER,Time_since_last_clear_Min,rx_power_low_th,tx_power_low_th"
    for (lane = 0; lane < 8; lane++) header = header ",rx_power_lane_" lane ",tx_power_lane_" lane
    for (lane = 0; lane < 4; lane++) header = header ",Raw_Errors_Lane_" lane
    for (bin = 0; bin < 16; bin++) header = header ",hist" bin
    for (column = 49; column < 200; column++) header = header ",counter_" column
    print header
    for (port = 0; port < count; port++) {
        node = int(port / 64)
        printf "1772812800000000,0xb8cef60300%06x,%d,leaf%04d,Active,MT%08d,%dC,%de-09,%de-15,1.5e-254,%d,-10.41,-8.5",
            node * 256 + 256, port % 64 + 1, node, port / 2, 50 + rand() * 10, 1 + rand() * 8, 1 + rand() * 8, 1000 + rand() * 9000
        for (lane = 0; lane < 8; lane++) printf ",%.3f,%.3f", (port % 1000 || lane != 2 ? 1.5 : -7) + rand(), 2 + rand()
        for (lane = 0; lane < 4; lane++) printf ",%d", 40000 + rand() * 90000
        for (bin = 0; bin < 16; bin++) printf ",%d", bin < 6 ? rand() * 10 ^ (9 - 1.5 * bin) : 0
        for (column = 49; column < 200; column++) printf ",%d", column % 3 ? 0 : rand() * 2e9
        print ""
    }
}
