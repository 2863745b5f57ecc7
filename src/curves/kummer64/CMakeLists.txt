fc_add_research_curve()
