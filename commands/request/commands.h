// The commands. Each has a function that declares its options, all in commands.cpp. One about a board is
// answered by constructing its report, and the others by the functions here.
#pragma once

#include "commands/request/context.h"
#include "commands/request/options.h"

namespace pegs::command {

void declare_count(Options& options, Arguments& arguments);
void declare_forecast(Options& options, Arguments& arguments);
void declare_solve(Options& options, Arguments& arguments);
void declare_replay(Options& options, Arguments& arguments);
void declare_pairs(Options& options, Arguments& arguments);
void declare_table_build(Options& options, Arguments& arguments);
void declare_table_ask(Options& options, Arguments& arguments);
void declare_table_sample(Options& options, Arguments& arguments);
void declare_table_export(Options& options, Arguments& arguments);
void declare_profile(Options& options, Arguments& arguments);
void declare_verify(Options& options, Arguments& arguments);
void declare_boards(Options& options, Arguments& arguments);
void declare_game(Options& options, Arguments& arguments);
void declare_hints(Options& options, Arguments& arguments);
void declare_puzzle(Options& options, Arguments& arguments);
void declare_search(Options& options, Arguments& arguments);

// Throws InputError for an option whose value the others would leave without effect.
void refuse_ineffective_options(const Arguments& arguments);

Status run_solve(const Arguments& arguments, RequestContext& context);
Status run_replay(const Arguments& arguments, RequestContext& context);
Status run_table_build(const Arguments& arguments, RequestContext& context);
Status run_table_ask(const Arguments& arguments, RequestContext& context);
Status run_table_sample(const Arguments& arguments, RequestContext& context);
Status run_table_export(const Arguments& arguments, RequestContext& context);
Status run_profile(const Arguments& arguments, RequestContext& context);
Status run_verify(const Arguments& arguments, RequestContext& context);
Status run_boards(const Arguments& arguments, RequestContext& context);
Status run_search(const Arguments& arguments, RequestContext& context);

}  // namespace pegs::command
