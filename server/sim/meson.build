sim_dep = schedule_dep
