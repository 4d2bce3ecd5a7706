- id: schemacheck
  name: schemacheck
  description: Finds the faults in a Terraform provider that its users would meet.
  language: golang
  entry: schemacheck
  files: (\.go|(^|/)go\.mod|(^|/)\.schemacheck\.ya?ml)$
  # One run checks the whole module. Changed files may lie in another, such as tools/.
  pass_filenames: false
