//! What a first check of an ordinary repository meets: examples, dependencies, templates and other tools' files.

use serde_json::json;

use crate::since::commit;
use crate::support::{Run, Scratch, deployment, marked};

/// Two nodes of four cores.
const CLUSTER: &str = "apiVersion: kschedlint/v1
kind: Inventory
complete: true
pools: [{name: general, count: 2, allocatable: {cpu: 4, memory: 16Gi}}]
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: disk.example.com}
";
const NO_NODE: &str = "nodeSelector: {tier: gpu}";
const CLAIM: &str = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, \
    spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}\n";

fn sound(name: &str) -> String {
    deployment(name, 1, "1", "")
}

fn resource(version: &str, kind: &str, rest: &str) -> String {
    format!("{{apiVersion: {version}, kind: {kind}, metadata: {{name: a}}, {rest}}}\n")
}

fn quota(cpu: &str) -> String {
    resource("v1", "ResourceQuota", &format!("spec: {{hard: {{requests.cpu: {cpu}}}}}"))
}

fn repository(files: &[(&str, &str)]) -> Scratch {
    Scratch::new(&[("cluster.yaml", CLUSTER)]).with_files(files)
}

fn check(files: &[(&str, &str)]) -> Run {
    repository(files).run(&["check", "--format", "json"])
}

fn sorted_rules(run: &Run) -> Vec<String> {
    let mut rules = run.rules();
    rules.sort();
    rules
}

fn unchecked(run: &Run) -> Vec<String> {
    let json = run.json();
    let entries = json["summary"]["not_checked"].as_array().unwrap().iter();
    entries.flat_map(|entry| entry["items"].as_array().unwrap()).map(|item| item.as_str().unwrap().to_owned()).collect()
}

#[test]
fn examples_are_not_added_up_but_an_applications_folders_are() {
    let (blog, shop) = (deployment("blog", 2, "3", ""), deployment("shop", 2, "3", ""));
    for (parent, readme, status) in [
        ("examples", "README.md", 0),
        ("docs/samples", "notes.txt", 0),
        ("k8s-tutorials/web", "README.md", 0),
        ("k8s-tutorials", "notes.txt", 1),
        ("services", "README.md", 1),
        ("examples/one", "../README.md", 1),
    ] {
        let scratch = repository(&[]);
        for (folder, text) in [("a", &blog), ("b", &shop)] {
            scratch.write(&format!("{parent}/{folder}/k8s/app.yaml"), text);
            scratch.write(&format!("{parent}/{folder}/{readme}"), "");
        }
        assert_eq!(scratch.run(&["check"]).status, status, "{parent}");
    }
}

#[test]
fn each_example_is_judged_alone_with_its_own_policies() {
    let restricted = "{apiVersion: v1, kind: Namespace, metadata: {name: default, \
        labels: {pod-security.kubernetes.io/enforce: restricted}}}";
    let run = check(&[
        ("examples/quota/quota.yaml", &quota("1")),
        ("examples/quota/app.yaml", &deployment("large", 1, "2", "")),
        ("examples/security/namespace.yaml", restricted),
        ("examples/security/app.yaml", &sound("root")),
        ("examples/shop/app.yaml", &deployment("shop", 2, "2", "")),
        ("examples/huge/app.yaml", &deployment("huge", 3, "3", "")),
    ]);
    let verdicts = ["large", "root", "shop", "huge"].map(|name| run.verdict(name));
    assert_eq!(verdicts, ["rejected", "rejected", "schedulable", "unschedulable"]);
    assert_eq!(run.workload("shop")["target"], "examples/shop");
}

#[test]
fn alternatives_share_a_claim_but_environments_and_examples_do_not() {
    let user = |claim| {
        deployment("notes", 1, "1", &format!("volumes: [{{name: a, persistentVolumeClaim: {{claimName: {claim}}}}}]"))
    };
    let owner = format!("{CLAIM}---\n{}", user("data"));
    for (first, second, claim, status) in [
        ("notes.yaml", "notes-v2.yaml", "data", 0),
        ("notes.yaml", "notes-v2.yaml", "dtaa", 1),
        ("install/all.yaml", "examples/a/notes.yaml", "data", 0),
        ("staging/notes.yaml", "prod/notes.yaml", "data", 1),
        ("examples/a/notes.yaml", "examples/b/notes.yaml", "data", 1),
    ] {
        assert_eq!(check(&[(first, &owner), (second, &user(claim))]).status, status, "{second} {claim}");
    }
}

#[test]
fn a_dependencys_files_are_checked_only_if_named() {
    let files = [("web.yaml", &*sound("web")), ("vendor/lib/pod.yaml", &deployment("fixture", 1, "1", NO_NODE))];
    assert_eq!(check(&files).status, 1);
    let scratch = repository(&files).with_files(&[("vendor/modules.txt", "")]);
    assert_eq!([".", "vendor/lib"].map(|path| scratch.run(&["check", path]).status), [0, 1]);
}

#[test]
fn a_template_is_an_inventory_only_if_named() {
    for text in [
        "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes:\n{% for _ in workers %}\n- role: worker\n{% endfor %}\n",
        "apiVersion: eksctl.io/v1alpha5\nkind: ClusterConfig\nmetadata: {name: a}\n\
            managedNodeGroups:\n- name: a\n  instanceType: ${TYPE}\n  desiredCapacity: ${COUNT}\n",
    ] {
        let files = [("web.yaml", &*sound("web")), ("cluster.yaml", text)];
        let run = check(&files);
        assert_eq!((run.status, run.verdict("web")), (0, "unknown".to_owned()));
        assert_eq!(unchecked(&run), ["cluster.yaml"]);
        assert_eq!(repository(&files).run(&["check", "--cluster", "cluster.yaml"]).status, 2);
    }
}

#[test]
fn files_that_may_define_pods_are_named() {
    let web = sound("web");
    let task = format!("- k8s:\n    definition:\n      {}", web.replace('\n', "\n      "));
    for (name, text, is_named) in [
        ("web.yaml.j2", &*web, true),
        ("web.tpl", &web, true),
        ("web.yaml.template", &web, true),
        ("web.tmpl", &web, true),
        ("tasks.yml", &task, true),
        ("web.libsonnet", "{ web: deployment.new('web', 1, []) }", true),
        ("prod/main.jsonnet", "import 'web.libsonnet'", true),
        ("web.cue", "web: apps.#Deployment & {}", true),
        ("main.tf", "resource \"kubernetes_deployment_v1\" \"web\" {}", true),
        ("nginx.conf.j2", "listen {{ port }};", false),
        ("dashboard.jsonnet", "{ title: 'Deployments' }", false),
        ("hpa.yaml.j2", "kind: HorizontalPodAutoscaler\nspec:\n  scaleTargetRef:\n    kind: Deployment\n", false),
    ] {
        let run = check(&[("cache.yaml", &sound("cache")), ("prod/spec.json", "{}"), (name, text)]);
        assert_eq!(unchecked(&run), if is_named { vec![name] } else { vec![] });
        assert_eq!(run.json()["summary"]["fully_checked"], !is_named, "{name}");
    }
}

#[test]
fn only_custom_resources_that_may_make_pods_are_named() {
    let template = "spec: {template: {spec: {containers: [{name: a, image: a}]}}}";
    for (version, kind, rest, is_named) in [
        ("runners.k8s.io/v1", "RunnerSet", template, true),
        ("runners.k8s.io/v1", "Job", template, true),
        ("example.com/v1", "Collector", "spec: {image: a, size: 3, nodeSelectors: {a: b}}", true),
        ("rabbitmq.com/v1", "RabbitmqCluster", "spec: {replicas: 3}", true),
        ("kafka.strimzi.io/v1", "KafkaTopic", "spec: {partitions: 3, replicas: 3}", false),
        ("notification.toolkit.fluxcd.io/v1", "Receiver", "spec: {resources: [{kind: GitRepository}]}", false),
        ("metallb.io/v1beta1", "L2Advertisement", "spec: {nodeSelectors: [{}]}", false),
    ] {
        let run = check(&[("cache.yaml", &sound("cache")), ("a.yaml", &resource(version, kind, rest))]);
        assert_eq!((unchecked(&run).len(), run.rules()), (usize::from(is_named), vec![]), "{version} {kind}");
    }
    assert_eq!(check(&[("web.yaml", &sound("web").replace("apps/v1", "apps.k8s.io/v1"))]).status, 1);
}

#[test]
fn openshifts_kinds_are_checked() {
    let spec = "spec: {replicas: 3, selector: {app: a}, template: {metadata: {labels: {app: a}}, \
        spec: {containers: [{name: a, image: ' ', resources: {requests: {cpu: '${CPU}'}}}]}}}";
    for version in ["v1", "apps.openshift.io/v1"] {
        let config = resource(version, "DeploymentConfig", spec);
        let template = resource("template.openshift.io/v1", "Template", &format!("objects: [{config}]"));
        for text in [config, template] {
            let scratch = repository(&[("a.yaml", &text)]);
            let verdict = |variable| scratch.run(&["check", "--format", "json", "--var", variable]).verdict("a");
            assert_eq!(["CPU=1", "CPU=3", "OTHER=1"].map(verdict), ["schedulable", "unschedulable", "unknown"]);
        }
    }
}

#[test]
fn a_charts_ci_values_are_named() {
    let files =
        [("web/Chart.yaml", "{apiVersion: v2, name: web, version: 0.1.0}"), ("web/ci/large-values.yaml", "a: 1")];
    let run = Scratch::on_disk(&files).run(&["check", "--allow-empty", "--format", "json"]);
    assert!(unchecked(&run).contains(&"web/ci/large-values.yaml".to_owned()));
}

#[test]
fn gitignore_hides_only_untracked_files() {
    let scratch = Scratch::on_disk(&[("cluster.yaml", CLUSTER), ("local-a.yaml", &deployment("a", 1, "1", NO_NODE))]);
    commit(scratch.path());
    let scratch = scratch.with_files(&[(".gitignore", "local-*"), ("local-b.yaml", &sound("b"))]);
    let run = scratch.run(&["check", "--format", "json"]);
    assert_eq!((run.json()["workloads"].as_array().unwrap().len(), run.status), (1, 1));
    assert_eq!(scratch.run(&["check", "--since", "HEAD"]).status, 0);
}

#[test]
fn a_blank_for_a_name_is_no_mistake_and_hides_none() {
    for blank in ["<your-account>", "<KSA NAME>", "KSA_NAME"] {
        let web = |cpu| deployment("web", 1, cpu, &format!("serviceAccountName: {blank}"));
        let run = check(&[("web.yaml", &web("1"))]);
        assert_eq!((run.status, run.verdict("web")), (0, "unknown".to_owned()));
        assert_eq!(check(&[("web.yaml", &web("100mi"))]).rules(), ["invalid-quantity"]);
    }
}

#[test]
fn a_shared_quota_hides_no_selector() {
    let worker = deployment("worker", 1, "1", NO_NODE);
    let run = check(&[("api.yaml", &sound("api")), ("worker.yaml", &worker), ("quota.yaml", &quota("1500m"))]);
    assert_eq!([run.verdict("api"), run.verdict("worker")], ["at-risk", "unschedulable"]);
    assert!(run.rules().contains(&"node-selector-mismatch".to_owned()));
}

#[test]
fn a_refusal_hides_no_other_cause_and_repeats_none() {
    for (cpu, fields, rules) in [
        (
            "1",
            "serviceAccountName: x; nodeSelector: {tier: gpu}",
            &["missing-service-account", "node-selector-mismatch"][..],
        ),
        ("1", "dnsPolicy: Wrong; nodeSelector: {tier: gpu}", &["invalid-value", "node-selector-mismatch"]),
        ("64", "serviceAccountName: x", &["insufficient-resources", "missing-service-account"]),
        ("1", "nodeSelector: {tier: 'a b'}", &["invalid-label"]),
    ] {
        let run = check(&[("web.yaml", &deployment("web", 1, cpu, &fields.replace("; ", "\n      ")))]);
        assert_eq!(sorted_rules(&run), rules);
        assert_eq!(run.verdict("web"), "rejected");
    }
}

#[test]
fn a_rollout_takes_the_template_that_it_refers_to() {
    let rollout = |replicas, more| {
        let reference = format!("{{apiVersion: apps/v1, kind: Deployment, name: web, {more}}}");
        resource(
            "argoproj.io/v1alpha1",
            "Rollout",
            &format!("spec: {{replicas: {replicas}, workloadRef: {reference}}}"),
        )
    };
    let run = check(&[("web.yaml", &format!("{}---\n{}", deployment("web", 0, "3", ""), rollout(5, "")))]);
    assert_eq!((run.verdict("a"), unchecked(&run)), ("unschedulable".to_owned(), vec![]));
    for (setting, status) in [("scaleDown: never", 1), ("scaleDown: progressively", 0)] {
        let run = check(&[("web.yaml", &deployment("web", 2, "3", "")), ("rollout.yaml", &rollout(2, setting))]);
        assert_eq!(run.status, status);
    }
    assert_eq!(unchecked(&check(&[("api.yaml", &sound("api")), ("rollout.yaml", &rollout(1, ""))])), ["a"]);
}

#[test]
fn a_repeated_variable_is_a_warning() {
    let web = sound("web").replace("image: main", "image: main, env: [{name: A, value: x}, {name: A, value: z}]");
    let run = check(&[("web.yaml", &web)]);
    assert_eq!((run.status, run.rules()), (0, vec!["duplicate-entry".to_owned()]));
    assert_eq!(marked(&web, &run.findings()[0]), "A");
}

#[test]
fn an_account_in_another_namespace_points_to_the_flag() {
    let account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: finance}}";
    let run = check(&[("account.yaml", account), ("web.yaml", &deployment("web", 1, "1", "serviceAccountName: web"))]);
    assert!(run.findings()[0]["help"].as_str().unwrap().contains("--namespace finance"));
}

#[test]
fn the_summary_stays_short_and_json_lists_everything() {
    let scratch = repository(&[]);
    for number in 0..200 {
        scratch.write(&format!("examples/e{number}/web.yaml"), sound("web"));
        scratch.write(&format!("examples/e{number}/web.j2"), sound("web"));
        scratch.write(
            &format!("a{number}.yaml"),
            resource("example.com/v1", &format!("K{number}"), "spec: {replicas: 1}"),
        );
    }
    let text = scratch.run(&["check"]).stdout;
    assert!(text.lines().count() < 25 && text.len() < 3000, "{text}");
    assert_eq!(unchecked(&scratch.run(&["check", "--format", "json"])).len(), 400);
}

#[test]
fn since_says_when_the_change_was_not_checked() {
    let scratch = Scratch::on_disk(&[
        ("cluster.yaml", CLUSTER),
        ("a.yaml", &sound("a")),
        ("b.j2", &sound("b")),
        ("c.j2", &sound("c")),
    ]);
    commit(scratch.path());
    assert!(scratch.run(&["check", "--since", "HEAD"]).stdout.contains("no new problems"));
    scratch.write("b.j2", deployment("b", 1, "64", ""));
    let text = scratch.run(&["check", "--since", "HEAD"]).stdout;
    assert!(text.contains("Changed since HEAD, and not checked: b.j2.") && !text.contains("no new problems"), "{text}");
    let run = scratch.run(&["check", "--since", "HEAD", "--format", "json"]);
    assert_eq!(run.json()["summary"]["since"]["not_checked"][0]["items"], json!(["b.j2"]));
}

#[test]
fn since_sees_a_change_to_what_an_unfetched_release_reads() {
    let release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: web}\n\
        spec: {chartRef: {kind: OCIRepository, name: web}, valuesFrom: [{kind: ConfigMap, name: web}]}";
    let source = "apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata: {name: web}\n\
        spec: {url: 'oci://example.com/web', ref: {tag: 1.0.0}}";
    let values = "{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {values.yaml: 'tag: 1.0.0'}}";
    let read = [("source.yaml", source), ("values.yaml", values)];
    for (name, text) in read {
        let scratch = Scratch::on_disk(&[
            read[0],
            read[1],
            ("cluster.yaml", CLUSTER),
            ("a.yaml", &sound("a")),
            ("web.yaml", release),
        ]);
        commit(scratch.path());
        assert!(scratch.run(&["check", "--since", "HEAD"]).stdout.contains("no new problems"));
        scratch.write(name, text.replace("1.0.0", "2.0.0"));
        let said = scratch.run(&["check", "--since", "HEAD"]).stdout;
        assert!(said.contains("and not checked: 1 HelmRelease (web)"), "{name}: {said}");
    }
}
