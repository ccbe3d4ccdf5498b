<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-distribution</artifactId>
  <packaging>pom</packaging>
  <description>Fills lib, from which the commands in bin run, and makes the archive</description>

  <properties>
    <!-- It reaches users in the archive. -->
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-openmpi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-mpj</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-starter</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>install.sh</argument>
                <argument>${java.home}</argument>
                <classpath/>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <configuration>
              <finalName>gamelan-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>
                <descriptor>archive.xml</descriptor>
              </descriptors>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
