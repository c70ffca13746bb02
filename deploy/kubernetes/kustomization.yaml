# Workers only: LiveKit and PostgreSQL are yours to bring. First create the Secret `onevoice` (docs/operations.md).
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [worker.yaml, disruption.yaml, scaling.yaml]
images:
  # Your own image, with your agent's folder copied in.
  - {name: onevoice, newName: registry.example.com/my-agent, newTag: "1"}
