#include "src/case/pastes.h"

#include "src/fabric/pasted_ports.h"
#include "src/site/names.h"

/* What a node has in common with a subnet, from the most to the least. */
enum tie { TIE_GUID, TIE_HOST, TIE_NONE };

struct home {
    const struct case_file *case_file;
    const struct subnet *subnet;
    unsigned side;
    enum tie tie;
};

static bool is_at_home(const void *context, const struct node *node)
{
    const struct home *home = context;
    ARRAY_EACH (const struct subnet, subnet, home->case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, home->side);
        if (snapshot && fabric_find_node(&snapshot->fabric, node->guid) != NONE)
            return false;
    }
    for (unsigned i = 0; home->tie != TIE_NONE && i < home->subnet->snapshot_count; i++) {
        const struct snapshot *snapshot = &home->subnet->snapshots[i];
        if (home->tie == TIE_GUID ? fabric_find_node(&snapshot->fabric, node->guid) != NONE
                                  : site_find_host(&snapshot->site, name_host(node->name)) != NONE)
            return true;
    }
    return home->tie == TIE_NONE;
}

static void add_to_snapshot(struct snapshot *snapshot, const struct home *home,
                            const struct subjects *subjects, struct naming naming)
{
    scan_array scans = {0};
    POINTER_EACH (struct scan, scan, snapshot->run->scans) {
        if ((scan->format->is_port_view || snapshot->run->lacks_scan) &&
            !run_overrules(snapshot->run, scan))
            *ARRAY_PUSH(scans) = scan;
    }
    struct placing placing = {&snapshot->fabric, subjects, {0}};
    struct fabric_edit edit = {0};
    if (scans.count || snapshot->run->lacks_scan)
        pasted_ports_add(&edit, &(struct paste_search){&placing, &scans, &snapshot->input->capture,
                                                       is_at_home, home});
    if (edit.base)
        snapshot_apply_edit(snapshot, &edit, naming);
    index_map_release(&placing.by_lid);
    free(scans.items);
}

void case_add_pasted_ports(struct case_file *case_file, unsigned side,
                           const struct subjects *subjects, struct naming naming)
{
    bool has_choice =
        case_file->subnets.count > 1 && !case_main_snapshot(case_file, side)->run->lacks_scan;
    for (enum tie tie = has_choice ? TIE_GUID : TIE_NONE; tie <= TIE_NONE; tie++) {
        for (int is_main = 1; is_main >= 0; is_main--) {
            ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
                for (unsigned i = 0; subnet->is_main == is_main && i < subnet->snapshot_count;
                     i++) {
                    if (subnet->snapshots[i].side == side)
                        add_to_snapshot(&subnet->snapshots[i],
                                        &(struct home){case_file, subnet, side, tie}, subjects,
                                        naming);
                }
            }
        }
    }
}
