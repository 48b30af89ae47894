/* Each step of a history is a case of two sides. */
#include "src/analysis/assessment.h"
#include "src/analysis/history/stages.h"
#include "src/site/names.h"

static bool add_snapshot(struct subnet *subnet, const struct history *history, uint32_t index,
                         struct input *input, unsigned side)
{
    const struct history_capture *capture = &history->captures.items[index];
    if (capture->run >= input->runs.count || !input_has_scan(input))
        return false;
    subnet->number = history->subnets[capture->subnet].number;
    subnet->snapshots[subnet->snapshot_count++] = (struct snapshot){
        .input = input, .run = &input->runs.items[capture->run], .side = side, .number = index};
    return true;
}

static bool add_subnets(struct history *history, struct case_file *case_file)
{
    const struct history_capture *captures = history->captures.items;
    const struct history_step *step = &history->steps.items[history->step];
    bool is_last = history->step + 1 == history->steps.count;
    for (unsigned i = 0; i < history->subnets_learnt; i++) {
        const index_array *own = &history->subnets[i].captures;
        uint32_t sides[] = {NONE, NONE};
        ARRAY_EACH (const uint32_t, index, *own)
            sides[AFTER] = captures[*index].step == history->step ? *index : sides[AFTER];
        if (sides[AFTER] != NONE)
            sides[BEFORE] = captures[sides[AFTER]].previous;
        if (is_last && own->count &&
            captures[own->items[own->count - 1]].round == captures[step->captures[BEFORE]].round)
            sides[BEFORE] = own->items[own->count - 1];
        if (sides[BEFORE] == NONE && sides[AFTER] == NONE)
            continue;
        struct subnet *subnet = ARRAY_PUSH(case_file->subnets);
        subnet->is_main = sides[AFTER] == step->captures[AFTER];
        for (unsigned side = BEFORE; side <= AFTER; side++) {
            if (sides[side] != NONE &&
                !add_snapshot(subnet, history, sides[side], case_file->sides[side].input, side))
                return false;
        }
    }
    return true;
}

bool history_build_case(struct history *history, struct case_file *case_file,
                        struct input *inputs[2], struct naming naming)
{
    case_file->side_count = 2;
    for (unsigned side = BEFORE; side <= AFTER; side++)
        case_file->sides[side].input = inputs[side];
    if (!add_subnets(history, case_file))
        return false;
    case_build_scans(case_file, naming);
    ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
        if (subnet->snapshots->side == BEFORE)
            history_restore_links(history, subnet->snapshots, naming);
    }
    case_take_readings(case_file, naming);
    case_build_timeline(case_file, history->workload);
    return true;
}

/* A log can reach back over many captures, so its events count from the first on. */
void history_judge(struct history *history, struct assessment *assessment,
                   const struct case_file *case_file, const struct analysis_options *options)
{
    struct analysis_options own = *options;
    uint32_t first_dated =
        history->captures.items[0].is_baseline ? history->steps.items[0].captures[AFTER] : 0;
    struct timestamp first = history->captures.items[first_dated].time;
    struct timestamp last = case_main_snapshot(case_file, AFTER)->time;
    own.history = history;
    own.since = history->step && first.basis ? first.utc : TIME_UNKNOWN;
    own.until = history->step + 1 < history->steps.count && last.basis ? last.utc : TIME_UNKNOWN;
    analyse(assessment, case_file, &own);
    ARRAY_EACH (struct known_fault, fault, history->faults) {
        fault->is_reported = false;
        fault->finding = NULL;
    }
    for (unsigned side = history->step ? AFTER : BEFORE; options->plan && side <= AFTER; side++) {
        uint32_t *count = ARRAY_PUSH(history->off_plan);
        ARRAY_EACH (const struct result, result, assessment->results)
            *count += result->plan.differing[side];
    }
    uint32_t left_out = 0;
    ARRAY_EACH (const struct result, result, assessment->results) {
        left_out += result->left_out;
        history->left_out = MAX(history->left_out, left_out);
        if (!result_is_unobserved(result))
            history_record_faults(history, result);
        if (result->is_diff)
            history_follow_links(history, result);
    }
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        ARRAY_EACH (const char *const, host, assessment->impact.failing[loss].names)
            *ARRAY_PUSH(history->harmed_hosts) = history_text(history, *host);
    }
    names_sort(&history->harmed_hosts);
}
